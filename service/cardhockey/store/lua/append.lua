-- Run a JSON list of commands, the appends first, if a stream still ends where its reader saw.
-- Given a packed form of the whole stream, put that in its place. Given postings, add them to feeds.
-- There is no rollback, so every check comes before the first write.
local stream, receipt = KEYS[1], KEYS[2]
local expected, own_head, writes, packed, postings = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local was_packed = redis.call('TYPE', stream).ok == 'string'

-- A restore can reuse a version, so a head is an entry's id together with its command's id.
local function head(command, ...)
  if was_packed then
    return redis.call('GETRANGE', stream, 0, 63):match('^[^\n]*')
  end
  local entry = redis.call(command, stream, ...)[1]
  return entry and (entry[1] .. ' ' .. entry[2][2]) or ''
end

if receipt and redis.call('EXISTS', receipt) == 1 then
  return 0
end
if head('XREVRANGE', '+', '-', 'COUNT', 1) ~= expected then
  -- A client that lost the reply may have sent this very append before.
  local own_entry = own_head:match('^%S+')
  return own_entry and head('XRANGE', own_entry, own_entry) == own_head and 1 or 0
end
if packed ~= '' and not was_packed then
  redis.call('SET', stream, packed)
end
for _, write in ipairs(cjson.decode(writes)) do
  redis.call(unpack(write))
end
for _, posting in ipairs(postings and cjson.decode(postings) or {}) do
  local account, feed, text, first_kept = unpack(posting)
  if redis.call('EXISTS', account) == 1 then
    local last = redis.call('LINDEX', feed, -1) or '0'
    redis.call('RPUSH', feed, string.format('%d %s', last:match('^%d+') + 1, text))
    redis.call('LTRIM', feed, first_kept, -1)
  end
end
return 1
