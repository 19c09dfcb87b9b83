-- Add one result to a player's statistics, once. Results may arrive in any order.
local totals, wins, setbacks, streaks = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local position, won, tally = ARGV[1], ARGV[2] == '1', cjson.decode(ARGV[3])

-- Both are asked, because an earlier release may have judged the same match otherwise.
if redis.call('ZSCORE', wins, position) or redis.call('ZSCORE', setbacks, position) then
  return 0
end
redis.call('ZADD', won and wins or setbacks, 0, position)
for name, amount in pairs(tally) do
  redis.call('HINCRBY', totals, name, amount)
end

-- A streak is the wins between two setbacks. It is filed under the one before it.
local function measure(start)
  local next = redis.call('ZRANGEBYLEX', setbacks, '(' .. start, '+', 'LIMIT', 0, 1)[1]
  local length = redis.call('ZLEXCOUNT', wins, '(' .. start, next and '(' .. next or '+')
  if length > 0 then
    redis.call('ZADD', streaks, length, start)
  else
    redis.call('ZREM', streaks, start)
  end
  if not next then
    redis.call('HSET', totals, 'win_streak', length)
  end
end

measure(redis.call('ZREVRANGEBYLEX', setbacks, '(' .. position, '-', 'LIMIT', 0, 1)[1] or '0')
if not won then
  measure(position)
end
redis.call('HSET', totals, 'best_win_streak', redis.call('ZREVRANGE', streaks, 0, 0, 'WITHSCORES')[2] or 0)
return 1
