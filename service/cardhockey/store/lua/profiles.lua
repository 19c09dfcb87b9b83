-- The name and avatar of each player.
local profiles = {}
for index, player in ipairs(KEYS) do
  profiles[index] = redis.call('HMGET', player, 'name', 'avatar')
end
return profiles
