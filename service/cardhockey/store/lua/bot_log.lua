-- Add notes to a log, each as a part (a seat's output, or its faults), a version and a text.
-- Then drop the owner's oldest logs until the rest fit.
local log, order, sizes = KEYS[1], KEYS[2], KEYS[3]
local start, now, part_limit, owner_limit, kept_ms = unpack(ARGV, 1, 5)
local name = string.sub(log, #start + 1)
local KEY_OVERHEAD, FIELD_OVERHEAD = 500, 80 -- about what Redis itself takes

local added = redis.call('ZADD', order, now, name) * KEY_OVERHEAD
for at = 6, #ARGV, 3 do
  local part, field, text = ARGV[at], ARGV[at] .. ':' .. ARGV[at + 1], ARGV[at + 2]
  local is_new = redis.call('HEXISTS', log, field) == 0
  if is_new and redis.call('HINCRBY', log, part, #text) <= tonumber(part_limit) then
    redis.call('HSET', log, field, text)
    added = added + #text + FIELD_OVERHEAD
  end
end
redis.call('HINCRBY', sizes, name, added)

local total = redis.call('HINCRBY', sizes, 'total', added)
while total > tonumber(owner_limit) do
  local oldest = redis.call('ZRANGE', order, 0, 0)[1]
  if not oldest then
    break
  end
  total = total - tonumber(redis.call('HGET', sizes, oldest) or 0)
  redis.call('HSET', sizes, 'total', total)
  redis.call('HDEL', sizes, oldest)
  redis.call('ZREM', order, oldest)
  redis.call('DEL', start .. oldest)
end
for _, key in ipairs(KEYS) do
  redis.call('PEXPIRE', key, kept_ms)
end
