-- Queue the tasks that are named, and lease and queue those that are due.
-- The queue is served in rounds, and an owner has one task in a round. So someone with a single task
-- waits for one round, however many tasks the others have.
-- Returns how many tasks wait, and 1 if another RQ job is needed to wake a worker for them.
local due, states, queue, turns, jobs = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local due_by, lease_end, limit = ARGV[1], ARGV[2], ARGV[3]

local function enqueue(task)
  if redis.call('ZSCORE', queue, task) then
    return
  end
  local owner = 'of ' .. (string.match(redis.call('HGET', states, task) or '', '^%S+ %S+ %S+ (.+)') or '')
  local round = 1 + tonumber(redis.call('ZSCORE', turns, owner) or redis.call('ZSCORE', turns, 'now') or 0)
  redis.call('ZADD', turns, round, owner)
  redis.call('ZADD', queue, round, task)
end

for index = 4, #ARGV do
  enqueue(ARGV[index])
end
if due_by ~= '0' then
  for _, task in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', due_by, 'LIMIT', 0, limit)) do
    redis.call('ZADD', due, lease_end, task)
    enqueue(task)
  end
end
-- A job goes on taking tasks while there are any, so a few are enough.
local waiting = redis.call('ZCARD', queue)
return { waiting, redis.call('LLEN', jobs) < math.min(waiting, 4) and 1 or 0 }
