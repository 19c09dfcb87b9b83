-- Raise the store's format, and never lower it. A new store has nothing to index again.
local key, format, revision_key, revision = KEYS[1], ARGV[1], KEYS[2], ARGV[2]
local stored = redis.call('GET', key)
if not stored then
  redis.call('SET', revision_key, revision)
end
if tonumber(stored or 0) < tonumber(format) then
  redis.call('SET', key, format)
end
