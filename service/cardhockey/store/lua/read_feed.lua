-- The line with this number and the lines after it, and then the last line of all.
-- If that line has been dropped, they begin with the oldest.
local feed, number, count = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local oldest = redis.call('LINDEX', feed, 0)
if not oldest then
  return {}
end
local start = math.max(number - tonumber(oldest:match('^%d+')), 0)
local lines = redis.call('LRANGE', feed, start, start + count)
table.insert(lines, redis.call('LINDEX', feed, -1))
return lines
