-- Take the next task of the first lane that has one. Each lane gives two keys: see due_enqueue.lua.
for lane = 1, #KEYS / 2 do
  local queue, turns = KEYS[2 * lane - 1], KEYS[2 * lane]
  local next = redis.call('ZRANGE', queue, 0, 0, 'WITHSCORES')
  if next[1] then
    redis.call('ZREM', queue, next[1])
    if redis.call('EXISTS', queue) == 0 then
      redis.call('DEL', turns)
    else
      redis.call('ZREMRANGEBYSCORE', turns, '-inf', next[2])
      redis.call('ZADD', turns, next[2], 'now')
    end
    return { lane, next[1] }
  end
end
