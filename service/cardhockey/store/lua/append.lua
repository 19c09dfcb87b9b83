-- Run a JSON list of commands, the appends first, if a stream still ends where its reader saw.
-- There is no rollback, so every check comes before the first write.
local stream, receipt = KEYS[1], KEYS[2]
local expected, own_entry, own_head, writes = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

-- A restore can reuse a version, so a head is an entry's id together with its command's id.
local function head(entries)
  return entries[1] and (entries[1][1] .. ' ' .. entries[1][2][2]) or ''
end

if receipt and redis.call('EXISTS', receipt) == 1 then
  return 0
end
if head(redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)) ~= expected then
  -- A client that lost the reply may have sent this very append before.
  return own_entry ~= '' and head(redis.call('XRANGE', stream, own_entry, own_entry)) == own_head and 1 or 0
end
for _, write in ipairs(cjson.decode(writes)) do
  redis.call(unpack(write))
end
return 1
