-- Run a JSON list of commands as one. Given a key, only if its field has this value ('' for none).
if KEYS[1] and (redis.call('HGET', KEYS[1], ARGV[2]) or '') ~= ARGV[3] then
  return 0
end
for _, write in ipairs(cjson.decode(ARGV[1])) do
  redis.call(unpack(write))
end
return 1
