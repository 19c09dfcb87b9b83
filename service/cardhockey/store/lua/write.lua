-- Run a JSON list of commands as one, if a field of each key has a value ('' for none).
for index, key in ipairs(KEYS) do
  if (redis.call('HGET', key, ARGV[2 * index]) or '') ~= ARGV[2 * index + 1] then
    return 0
  end
end
for _, write in ipairs(cjson.decode(ARGV[1])) do
  redis.call(unpack(write))
end
return 1
