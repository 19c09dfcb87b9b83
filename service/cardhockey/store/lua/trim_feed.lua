-- Drop each line of a feed whose successor is from before this time.
local feed, cutoff = KEYS[1], tonumber(ARGV[1])
local second = redis.call('LINDEX', feed, 1)
while second and tonumber(second:match(' (%d+)')) < cutoff do
  redis.call('LPOP', feed)
  second = redis.call('LINDEX', feed, 1)
end
