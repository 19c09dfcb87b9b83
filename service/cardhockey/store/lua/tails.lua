-- Each stream's entries from the version that is given for it, or none if it is packed or gone.
local found = {}
for index, key in ipairs(KEYS) do
  local is_stream = redis.call('TYPE', key).ok == 'stream'
  found[index] = is_stream and redis.call('XRANGE', key, ARGV[index], '+') or {}
end
return found
