-- Raise the store's format, and never lower it.
local key, format = KEYS[1], ARGV[1]
if tonumber(redis.call('GET', key) or 0) < tonumber(format) then
  -- A Redis that is out of memory lets a script write once it has deleted something.
  redis.call('DEL', key)
  redis.call('SET', key, format)
end
