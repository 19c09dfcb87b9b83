-- Extend a task's lease, unless an append has meanwhile put the task off or cleared it.
local due, states, task, now, lease_end = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2]), ARGV[3]
local state = redis.call('HGET', states, task)
if state and tonumber(string.match(state, '%d+')) <= now then
  redis.call('ZADD', due, 'GT', lease_end, task)
end
