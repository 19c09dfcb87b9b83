-- Raise the store's format, and never lower it.
local key, format = KEYS[1], ARGV[1]
if tonumber(redis.call('GET', key) or 0) < tonumber(format) then
  redis.call('SET', key, format)
end
