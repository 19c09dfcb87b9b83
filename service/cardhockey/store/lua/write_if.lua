-- Run a JSON list of commands if a hash field still has this value ('' for none).
if (redis.call('HGET', KEYS[1], ARGV[1]) or '') ~= ARGV[2] then
  return 0
end
for _, write in ipairs(cjson.decode(ARGV[3])) do
  redis.call(unpack(write))
end
return 1
