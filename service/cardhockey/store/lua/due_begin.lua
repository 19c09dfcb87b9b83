-- Count an attempt at a task and lease it, twice as long for each attempt that failed.
-- A task's state is "DUE_AT NONCE ATTEMPTS [OWNER]". Returns the new state, or nothing if it is not
-- due. A task that has had all its attempts is parked, which is to be due at infinity.
local due, states = KEYS[1], KEYS[2]
local task, now, lease, longest = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local state = redis.call('HGET', states, task)
if not state then
  redis.call('ZREM', due, task)
  return false
end
local at, nonce, attempts, owner = string.match(state, '(%d+) (%S+) (%d+)(.*)')
if tonumber(at) > now or tonumber(attempts) >= tonumber(ARGV[5]) then
  redis.call('ZADD', due, tonumber(at) > now and at or '+inf', task)
  return false
end
-- The first two failures are taken for bad luck, such as a worker being killed.
local wait = math.min(lease * 2 ^ math.max(tonumber(attempts) - 1, 0), longest)
state = string.format('%s %s %d%s', at, nonce, tonumber(attempts) + 1, owner)
redis.call('HSET', states, task, state)
redis.call('ZADD', due, string.format('%.0f', now + wait), task)
return state
