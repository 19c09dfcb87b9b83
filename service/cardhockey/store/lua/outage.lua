-- Record an outage, from when the service was last known to be up until now.
local outages, last_up, up_since, now, kept = KEYS[1], KEYS[2], KEYS[3], ARGV[1], tonumber(ARGV[2])
redis.call('ZADD', outages, now, (redis.call('GET', last_up) or '0') .. ' ' .. now)
redis.call('ZREMRANGEBYRANK', outages, 0, -kept - 1)
redis.call('MSET', last_up, now, up_since, now)
