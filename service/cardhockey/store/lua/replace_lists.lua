-- Put each staged list in the place of a list's first items, if the last of those is still there.
-- Returns 1 or 0 for each.
local function replace(list, staged, count, last)
  if count > 0 and redis.call('LINDEX', list, count - 1) ~= last then
    redis.call('DEL', staged)
    return 0
  end
  for _, item in ipairs(redis.call('LRANGE', list, count, -1)) do
    redis.call('RPUSH', staged, item)
  end
  redis.call('UNLINK', list)
  if redis.call('EXISTS', staged) == 1 then
    redis.call('RENAME', staged, list)
    redis.call('PERSIST', list)
  end
  return 1
end

local made = {}
for index, each in ipairs(cjson.decode(ARGV[1])) do
  made[index] = replace(unpack(each))
end
redis.call('SET', KEYS[1], ARGV[2])
return made
