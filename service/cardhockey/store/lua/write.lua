-- Run a JSON list of commands as one.
for _, write in ipairs(cjson.decode(ARGV[1])) do
  redis.call(unpack(write))
end
