-- Put a staged list in the place of a list's first items, if the last of those is still there.
local list, staged, stamp = unpack(KEYS)
local count, last, new_stamp = tonumber(ARGV[1]), ARGV[2], ARGV[3]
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
redis.call('SET', stamp, new_stamp)
return 1
