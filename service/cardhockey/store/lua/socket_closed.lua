-- Forget a socket. If it was its player's last, make the time at which they were seen negative.
local seen, sockets = KEYS[1], KEYS[2]
redis.call('ZREM', sockets, ARGV[1])
redis.call('ZREMRANGEBYSCORE', sockets, '-inf', '(' .. ARGV[2])
local at = redis.call('GET', seen)
if at and redis.call('ZCARD', sockets) == 0 then
  redis.call('SET', seen, '-' .. at:match('%d+'), 'PX', ARGV[3])
end
