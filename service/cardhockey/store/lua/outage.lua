-- Record an outage until now. If no start is given, it began when an API process was last up.
local outages, last_up, up_since = KEYS[1], KEYS[2], KEYS[3]
local now, kept, start = ARGV[1], tonumber(ARGV[2]), ARGV[3]
if start == '' then
  local beat = tonumber(redis.call('ZREVRANGE', last_up, 0, 0, 'WITHSCORES')[2] or 0)
  start = string.format('%.0f', math.max(beat, tonumber(redis.call('GET', up_since) or 0)))
end
redis.call('ZADD', outages, now, start .. ' ' .. now)
redis.call('ZREMRANGEBYRANK', outages, 0, -kept - 1)
redis.call('SET', up_since, now)
