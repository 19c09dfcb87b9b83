-- Put the keys under one prefix in place of those under another, as one step.
local claim, attempt, live, copy, spared = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]
if redis.call('HGET', claim, 'attempt') ~= attempt then
  return 0
end

local function each_key(prefix, act)
  local pattern, cursor = prefix:gsub('[\\*?%[%]]', '\\%0') .. '*', '0'
  repeat
    local page = redis.call('SCAN', cursor, 'MATCH', pattern, 'COUNT', 1000)
    cursor = tostring(page[1])
    for _, key in ipairs(page[2]) do
      act(key)
    end
  until cursor == '0'
end

redis.call('DEL', claim)
each_key(live, function(key)
  if key:sub(1, #spared) ~= spared then
    redis.call('UNLINK', key)
  end
end)
each_key(copy, function(key)
  -- SCAN may name a key twice.
  if redis.call('EXISTS', key) == 1 then
    redis.call('RENAME', key, live .. key:sub(#copy + 1))
  end
end)
return 1
