-- Put an owner's next turn some rounds later: see due_enqueue.lua. If nobody waits, nobody lost.
local queue, turns, owner = KEYS[1], KEYS[2], 'of ' .. ARGV[1]
if redis.call('EXISTS', queue) == 1 then
  local last = redis.call('ZSCORE', turns, owner) or redis.call('ZSCORE', turns, 'now') or 0
  redis.call('ZADD', turns, tonumber(last) + tonumber(ARGV[2]), owner)
end
