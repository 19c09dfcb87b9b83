-- Lease the tasks that are due, and return them.
local due, now, lease_end, limit = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local tasks = redis.call('ZRANGEBYSCORE', due, '-inf', now, 'LIMIT', 0, limit)
for _, task in ipairs(tasks) do
  redis.call('ZADD', due, lease_end, task)
end
return tasks
