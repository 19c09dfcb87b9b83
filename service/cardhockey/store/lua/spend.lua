-- Check a quota, and use part of it if told to "spend".
-- Returns the milliseconds until it is renewed if it is used up, else 0.
local key, amount, allowance, period = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
if tonumber(redis.call('GET', key) or 0) + amount > allowance then
  local left = redis.call('PTTL', key)
  return left > 0 and left or tonumber(period)
end
if ARGV[4] == 'spend' and redis.call('INCRBY', key, ARGV[1]) == amount then
  redis.call('PEXPIRE', key, period)
end
return 0
