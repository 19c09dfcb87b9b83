-- For each key: its last entry's events, ARGV[1] if it is packed, or nothing if it is not there.
local found = {}
for index, key in ipairs(KEYS) do
  if redis.call('TYPE', key).ok == 'string' then
    found[index] = ARGV[1]
  else
    local entry = redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1)[1]
    found[index] = entry and entry[2][6] or ''
  end
end
return found
