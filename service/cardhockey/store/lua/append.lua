-- Make a JSON list of appends, each only if its stream still ends where its reader saw. Returns 1 or
-- 0 for each. There is no rollback, so an append's checks come before its first write.
local mark = ARGV[2]

-- A restore can reuse a version, so a head is an entry's id together with its command's id.
local function head(was_packed, command, stream, ...)
  if was_packed then
    return redis.call('GETRANGE', stream, 0, 63):match('^[^\n]*')
  end
  local entry = redis.call(command, stream, ...)[1]
  return entry and (entry[1] .. ' ' .. entry[2][2]) or ''
end

local function post(account, feed, text, first_kept)
  if redis.call('EXISTS', account) == 1 then
    local last = redis.call('LINDEX', feed, -1) or '0'
    redis.call('RPUSH', feed, string.format('%d %s', last:match('^%d+') + 1, text))
    redis.call('LTRIM', feed, first_kept, -1)
  end
end

-- The caller tells its own followers, so Redis need only tell any others: see pubsub.py.
local function publish(channel, note)
  local listeners = redis.pcall('PUBSUB', 'NUMSUB', channel, channel .. mark)
  if listeners.err or listeners[2] > listeners[4] then -- Kvrocks does not let a script ask
    redis.call('PUBLISH', channel, note)
  end
end

-- `packed` is the place in ARGV of a packed form of the whole stream, or 0.
local function append(stream, expected, own_head, receipt, packed, writes, postings, notes)
  if receipt ~= '' and redis.call('EXISTS', receipt) == 1 then
    return 0
  end
  local was_packed = redis.call('TYPE', stream).ok == 'string'
  if head(was_packed, 'XREVRANGE', stream, '+', '-', 'COUNT', 1) ~= expected then
    -- A client that lost the reply may have sent this very append before.
    local own = own_head:match('^%S+')
    return own and head(was_packed, 'XRANGE', stream, own, own) == own_head and 1 or 0
  end
  if packed > 0 and not was_packed then
    redis.call('SET', stream, ARGV[packed])
  end
  for _, write in ipairs(writes) do
    redis.call(unpack(write))
  end
  for _, posting in ipairs(postings) do
    post(unpack(posting))
  end
  for _, note in ipairs(notes) do
    publish(unpack(note))
  end
  return 1
end

local made = {}
for index, each in ipairs(cjson.decode(ARGV[1])) do
  made[index] = append(unpack(each))
end
return made
