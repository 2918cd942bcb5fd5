# Model-written: a language model's replies to specgen's real prompts, kept word for word.
# They are found by step, question and try, so that they outlive a reworded prompt.
- step: Design
  question: q050b17e5
  try: 1
  reply: '{"components": [], "plans": [{"id": "q050b17e5", "explanation": "Finds the artist that best
    matches the name and proposes following them.", "gaps": [], "action": ["search([q = ''Taylor Swift'',
    type = [artist], limit = 1], Found)", "unnest(Found, artists_items, Artists)", "scalar(Artists, artists_items_id,
    ArtistId)", "follow_artists_users([type = artist, ids = ArtistId, ids_2 = [ArtistId]], Answer)"],
    "tool": "follow_artist_by_name"}]}'
- step: Design
  question: q0965ec57
  try: 1
  reply: '{"components": [], "plans": [{"id": "q0965ec57", "explanation": "Proposes removing every track
    of the user''s first playlist (the service takes up to 100 at once).", "gaps": [], "action": ["get_a_list_of_current_users_playlists([],
    Playlists)", "column(Playlists, id, PlaylistIds)", "nth1(1, PlaylistIds, PlaylistId)", "get_playlists_tracks([playlist_id
    = PlaylistId], Tracks)", "project(Tracks, [uri = track_uri], All)", "distinct(All, Items)", "remove_tracks_playlist([playlist_id
    = PlaylistId, tracks = Items], Answer)"], "tool": "empty_playlist_by_position"}]}'
- step: Design
  question: q0e005f97
  try: 1
  reply: '{"components": [], "plans": [{"id": "q0e005f97", "explanation": "Finds the track that best matches
    the title and proposes following all of its artists.", "gaps": [], "action": ["search([q = ''When
    You Believe'', type = [track], limit = 1], Found)", "unnest(Found, tracks_items, Tracks)", "unnest(Tracks,
    tracks_items_artists, Artists)", "column(Artists, tracks_items_artists_id, Ids)", "atomic_list_concat(Ids,
    '','', IdText)", "follow_artists_users([type = artist, ids = IdText, ids_2 = Ids], Answer)"], "tool":
    "follow_song_artists"}]}'
- step: Design
  question: q1e6db14b
  try: 1
  reply: '{"components": [], "plans": [{"id": "q1e6db14b", "explanation": "Shows the display name on the
    user''s profile.", "gaps": [], "action": ["get_current_users_profile([], Me)", "project(Me, [display_name],
    Answer)", "display_value(Answer)"], "tool": "current_user_name"}]}'
- step: Design
  question: q23a6f391
  try: 1
  reply: '{"components": [], "plans": [{"id": "q23a6f391", "explanation": "Proposes skipping to the next
    track.", "gaps": [], "action": ["skip_users_playback_to_next_track([], Answer)"], "tool": "skip_to_next_track"}]}'
- step: Design
  question: q23dbf671
  try: 1
  reply: '{"components": [], "plans": [{"id": "q23dbf671", "explanation": "Shows the first top track of
    the user''s top artist of about the last six months.", "gaps": [], "action": ["get_users_top_artists_and_tracks([type
    = artists, time_range = medium_term], Artists)", "limit(Artists, 1, Favorite)", "scalar(Favorite,
    id, ArtistId)", "get_an_artists_top_tracks([id = ArtistId], Tracks)", "limit(Tracks, 1, Song)", "project(Song,
    [name], Answer)", "display_value(Answer)"], "tool": "favorite_artist_song"}]}'
- step: Design
  question: q320ff038
  try: 1
  reply: '{"components": [], "plans": [{"id": "q320ff038", "explanation": "Finds the user''s playlist
    of that name and proposes playing it.", "gaps": [], "action": ["get_a_list_of_current_users_playlists([],
    Playlists)", "filter(Playlists, [name, ''My Rock''], Named)", "scalar(Named, uri, Uri)", "start_a_users_playback([context_uri
    = Uri], Answer)"], "tool": "play_playlist_by_name"}]}'
- step: Design
  question: q34d6e1c1
  try: 1
  reply: '{"components": [], "plans": [{"id": "q34d6e1c1", "explanation": "Proposes removing every track
    of the named playlist (the service takes up to 100 at once), then renaming it.", "gaps": [], "action":
    ["get_a_list_of_current_users_playlists([], Playlists)", "filter(Playlists, [name, ''My R&B''], Named)",
    "scalar(Named, id, PlaylistId)", "get_playlists_tracks([playlist_id = PlaylistId], Tracks)", "project(Tracks,
    [uri = track_uri], Items)", "remove_tracks_playlist([playlist_id = PlaylistId, tracks = Items], Remove)",
    "change_playlist_details([playlist_id = PlaylistId, name = ''Test''], Rename)", "Answer = [Remove,
    Rename]"], "tool": "empty_and_rename_playlist"}]}'
- step: Design
  question: q356f1db9
  try: 1
  reply: '{"components": [], "plans": [{"id": "q356f1db9", "explanation": "Proposes removing the first
    saved album, as the library lists them.", "gaps": [], "action": ["get_users_saved_albums([], Saved)",
    "column(Saved, album_id, Ids)", "nth1(1, Ids, AlbumId)", "remove_albums_user([ids = AlbumId], Answer)"],
    "tool": "remove_saved_album"}]}'
- step: Design
  question: q38139b34
  try: 1
  reply: '{"components": [], "plans": [{"id": "q38139b34", "explanation": "Finds the album that best matches
    the name and proposes saving it.", "gaps": [], "action": ["search([q = ''Mojito'', type = [album],
    limit = 1], Found)", "unnest(Found, albums_items, Albums)", "scalar(Albums, albums_items_id, AlbumId)",
    "save_albums_user([ids = AlbumId], Answer)"], "tool": "save_album_by_name"}]}'
- step: Design
  question: q3a63bba7
  try: 1
  reply: '{"components": [], "plans": [{"id": "q3a63bba7", "explanation": "Shows the name of the track
    now playing.", "gaps": [], "action": ["get_the_users_currently_playing_track([], Playing)", "project(Playing,
    [name = item_name], Answer)", "display_value(Answer)"], "tool": "playing_song_name"}]}'
- step: Design
  question: q4628f98c
  try: 1
  reply: '{"components": [], "plans": [{"id": "q4628f98c", "explanation": "Finds the artist and proposes
    playing their full album with the latest release date.", "gaps": [], "action": ["search([q = ''BIGBANG'',
    type = [artist], limit = 1], Found)", "unnest(Found, artists_items, Artists)", "scalar(Artists, artists_items_id,
    ArtistId)", "get_an_artists_albums([id = ArtistId, include_groups = album], Albums)", "order(Albums,
    [desc(release_date)], Sorted)", "limit(Sorted, 1, Newest)", "scalar(Newest, uri, Uri)", "start_a_users_playback([context_uri
    = Uri], Answer)"], "tool": "play_newest_album"}]}'
- step: Design
  question: q5169057a
  try: 1
  reply: '{"components": [], "plans": [{"id": "q5169057a", "explanation": "Proposes saving the track now
    playing to the user''s library.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "scalar(Playing, item_id, TrackId)", "save_tracks_user([ids = TrackId], Answer)"], "tool":
    "save_playing_track"}]}'
- step: Design
  question: q5233da25
  try: 1
  reply: '{"components": [], "plans": [{"id": "q5233da25", "explanation": "Finds the album that best matches
    the name and proposes following its lead artist.", "gaps": [], "action": ["search([q = ''Mojito'',
    type = [album], limit = 1], Found)", "unnest(Found, albums_items, Albums)", "unnest(Albums, albums_items_artists,
    Artists)", "limit(Artists, 1, Lead)", "scalar(Lead, albums_items_artists_id, ArtistId)", "follow_artists_users([type
    = artist, ids = ArtistId, ids_2 = [ArtistId]], Answer)"], "tool": "follow_album_artist"}]}'
- step: Design
  question: q53b615ba
  try: 1
  reply: '{"components": [], "plans": [{"id": "q53b615ba", "explanation": "Proposes following the lead
    artist of the track now playing.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "unnest(Playing, item_artists, Artists)", "filter(Artists, [item_artists_position, 1],
    Lead)", "scalar(Lead, item_artists_id, ArtistId)", "follow_artists_users([type = artist, ids = ArtistId,
    ids_2 = [ArtistId]], Answer)"], "tool": "follow_playing_artist"}]}'
- step: Design
  question: q6f013a1f
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "artist_id_by_name", "definition": "The artist
    that a name refers to: the best match of a catalog search for artists.", "inputs": [{"name": "name",
    "type": "text"}], "output": {"name": "artist_id", "type": "text"}, "clause": "artist_id_by_name(Name,
    ArtistId) :- search([q = Name, type = [artist], limit = 1], Found), unnest(Found, artists_items, Artists),
    scalar(Artists, artists_items_id, ArtistId)."}], "plans": [{"id": "q6f013a1f", "explanation": "Proposes
    creating the playlist and adding the artist''s top tracks to it.", "gaps": [], "action": ["artist_id_by_name(''Taylor
    Swift'', ArtistId)", "get_an_artists_top_tracks([id = ArtistId], Tracks)", "column(Tracks, uri, Uris)",
    "get_current_users_profile([], Me)", "scalar(Me, id, UserId)", "create_playlist([user_id = UserId,
    name = ''Love Taylor''], Create)", "add_tracks_to_playlist([playlist_id = result(Create, id), uris_2
    = Uris], Add)", "Answer = [Create, Add]"], "tool": "playlist_from_artist_hits"}]}'
- step: Design
  question: q71b5cdc4
  try: 1
  reply: '{"components": [], "plans": [{"id": "q71b5cdc4", "explanation": "Proposes pausing, setting the
    volume and skipping to the next track, in that order.", "gaps": [], "action": ["pause_a_users_playback([],
    Pause)", "set_volume_for_users_playback([volume_percent = 80], Volume)", "skip_users_playback_to_next_track([],
    Skip)", "Answer = [Pause, Volume, Skip]"], "tool": "pause_set_volume_skip"}]}'
- step: Design
  question: q7d135b39
  try: 1
  reply: '{"components": [], "plans": [{"id": "q7d135b39", "explanation": "Proposes skipping to the next
    track, then setting the volume.", "gaps": [], "action": ["skip_users_playback_to_next_track([], Skip)",
    "set_volume_for_users_playback([volume_percent = 60], Volume)", "Answer = [Skip, Volume]"], "tool":
    "skip_and_set_volume"}]}'
- step: Design
  question: q7e3267fb
  try: 1
  reply: '{"components": [], "plans": [{"id": "q7e3267fb", "explanation": "Finds the track that best matches
    the title and artist, and proposes adding it to the user''s first playlist.", "gaps": [], "action":
    ["atomic_list_concat([''Summertime Sadness'', ''Lana Del Rey''], '' '', Query)", "search([q = Query,
    type = [track], limit = 1], Found)", "unnest(Found, tracks_items, Tracks)", "scalar(Tracks, tracks_items_uri,
    Uri)", "get_a_list_of_current_users_playlists([], Playlists)", "column(Playlists, id, PlaylistIds)",
    "nth1(1, PlaylistIds, PlaylistId)", "add_tracks_to_playlist([playlist_id = PlaylistId, uris = Uri],
    Answer)"], "tool": "add_song_to_playlist"}]}'
- step: Design
  question: q7e81d9a4
  try: 1
  reply: '{"components": [], "plans": [{"id": "q7e81d9a4", "explanation": "Lists the albums saved in the
    user''s library.", "gaps": [], "action": ["get_users_saved_albums([], Saved)", "project(Saved, [name
    = album_name], Answer)", "display_table(Answer)"], "tool": "list_saved_albums"}]}'
- step: Design
  question: q829d227b
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "artist_top_track_uris", "definition": "The songs
    that represent a named artist: the first so many top tracks of the artist that best matches the name
    in a catalog search.", "inputs": [{"name": "name", "type": "text"}, {"name": "how_many", "type": "integer"}],
    "output": {"name": "uris", "type": "list[text]"}, "clause": "artist_top_track_uris(Name, HowMany,
    Uris) :- search([q = Name, type = [artist], limit = 1], Found), unnest(Found, artists_items, Artists),
    scalar(Artists, artists_items_id, ArtistId), get_an_artists_top_tracks([id = ArtistId], Tracks), limit(Tracks,
    HowMany, Chosen), column(Chosen, uri, Uris)."}], "plans": [{"id": "q829d227b", "explanation": "Proposes
    creating the playlist and adding the artist''s first three top tracks to it.", "gaps": [], "action":
    ["artist_top_track_uris(''Mariah Carey'', 3, Uris)", "get_current_users_profile([], Me)", "scalar(Me,
    id, UserId)", "create_playlist([user_id = UserId, name = ''Love Mariah''], Create)", "add_tracks_to_playlist([playlist_id
    = result(Create, id), uris_2 = Uris], Add)", "Answer = [Create, Add]"], "tool": "playlist_with_artist_songs"}]}'
- step: Design
  question: q82e77871
  try: 1
  reply: '{"components": [], "plans": [{"id": "q82e77871", "explanation": "Proposes playing the third
    saved track as the library lists them, then turning on single track repeat.", "gaps": [], "action":
    ["get_users_saved_tracks([], Saved)", "column(Saved, track_uri, Uris)", "nth1(3, Uris, Uri)", "start_a_users_playback([uris
    = [Uri]], Play)", "set_repeat_mode_on_users_playback([state = track], Repeat)", "Answer = [Play, Repeat]"],
    "tool": "play_saved_and_repeat"}]}'
- step: Design
  question: q89b72466
  try: 1
  reply: '{"components": [], "plans": [{"id": "q89b72466", "explanation": "Proposes unfollowing the lead
    artist of the track now playing, then skipping to the next track.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "unnest(Playing, item_artists, Artists)", "filter(Artists, [item_artists_position, 1],
    Lead)", "scalar(Lead, item_artists_id, ArtistId)", "unfollow_artists_users([type = artist, ids = ArtistId],
    Unfollow)", "skip_users_playback_to_next_track([], Skip)", "Answer = [Unfollow, Skip]"], "tool": "unfollow_artist_and_skip"}]}'
- step: Design
  question: q8d1c5c17
  try: 1
  reply: '{"components": [], "plans": [{"id": "q8d1c5c17", "explanation": "Proposes pausing only if the
    named device is the one now playing, and otherwise proposes nothing.", "gaps": [], "action": ["get_information_about_the_users_current_playback([],
    State)", "filter(State, [and, [device_name, ''My PC''], [is_playing, true]], Playing)", "column(Playing,
    device_id, Ids)", "findall(P, (member(_, Ids), pause_a_users_playback([], P)), Answer)"], "tool":
    "pause_device_if_playing"}]}'
- step: Design
  question: q8d80d4b1
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "lowered_volume", "definition": "The volume after
    turning it down by no stated amount: 10 percentage points lower, and never below 0.", "inputs": [{"name":
    "volume", "type": "integer"}], "output": {"name": "lowered", "type": "integer"}, "clause": "lowered_volume(Volume,
    Lowered) :- Lowered is max(0, Volume - 10)."}], "plans": [{"id": "q8d80d4b1", "explanation": "Proposes
    pausing, lowering the current volume by 10 points since no amount is given, and resuming.", "gaps":
    [], "action": ["get_information_about_the_users_current_playback([], State)", "scalar(State, device_volume_percent,
    Volume)", "lowered_volume(Volume, Lowered)", "pause_a_users_playback([], Pause)", "set_volume_for_users_playback([volume_percent
    = Lowered], SetVolume)", "start_a_users_playback([], Resume)", "Answer = [Pause, SetVolume, Resume]"],
    "tool": "pause_lower_volume_resume"}]}'
- step: Design
  question: q98cb96e4
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "newest_album_id", "definition": "An artist''s
    newest album: the full album with the latest release date, leaving out singles, compilations and guest
    appearances.", "inputs": [{"name": "artist_id", "type": "text"}], "output": {"name": "album_id", "type":
    "text"}, "clause": "newest_album_id(ArtistId, AlbumId) :- get_an_artists_albums([id = ArtistId, include_groups
    = album], Releases), filter(Releases, [album_type, album], Albums), order(Albums, [desc(release_date)],
    Sorted), limit(Sorted, 1, Newest), scalar(Newest, id, AlbumId)."}], "plans": [{"id": "q98cb96e4",
    "explanation": "Proposes queueing the first track of the first followed artist''s newest full album.",
    "gaps": [], "action": ["get_followed([type = artist], Followed)", "column(Followed, id, ArtistIds)",
    "nth1(1, ArtistIds, ArtistId)", "newest_album_id(ArtistId, AlbumId)", "get_an_albums_tracks([id =
    AlbumId], Tracks)", "column(Tracks, uri, Uris)", "nth1(1, Uris, Uri)", "add_to_queue([uri = Uri],
    Answer)"], "tool": "queue_followed_artist_song"}]}'
- step: Design
  question: qa9a83463
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "newest_album_of_artist", "definition": "The
    newest album of the artist that best matches a name: the full album with the latest release date,
    leaving out singles, compilations and guest appearances.", "inputs": [{"name": "name", "type": "text"}],
    "output": {"name": "album_id", "type": "text"}, "clause": "newest_album_of_artist(Name, AlbumId) :-
    search([q = Name, type = [artist], limit = 1], Found), unnest(Found, artists_items, Artists), scalar(Artists,
    artists_items_id, ArtistId), get_an_artists_albums([id = ArtistId, include_groups = album], Releases),
    filter(Releases, [album_type, album], Albums), order(Albums, [desc(release_date)], Sorted), limit(Sorted,
    1, Newest), scalar(Newest, id, AlbumId)."}], "plans": [{"id": "qa9a83463", "explanation": "Proposes
    appending the first track of the artist''s newest full album to the named playlist.", "gaps": [],
    "action": ["newest_album_of_artist(''The Beatles'', AlbumId)", "get_an_albums_tracks([id = AlbumId],
    Tracks)", "column(Tracks, uri, Uris)", "nth1(1, Uris, Uri)", "get_a_list_of_current_users_playlists([],
    Playlists)", "filter(Playlists, [name, ''My Rock''], Named)", "scalar(Named, id, PlaylistId)", "add_tracks_to_playlist([playlist_id
    = PlaylistId, uris = Uri], Answer)"], "tool": "append_newest_album_track"}]}'
- step: Design
  question: qae519c48
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "track_genre", "definition": "A track''s genre
    is the first genre listed for its lead artist, since tracks have no genre of their own.", "inputs":
    [{"name": "credits", "type": "table", "description": "One row for each artist of one track.", "columns":
    [{"name": "item_id", "type": "text"}, {"name": "item_artists_position", "type": "integer"}, {"name":
    "item_artists_id", "type": "text"}]}], "output": {"name": "seed", "type": "table", "columns": [{"name":
    "track_id", "type": "text"}, {"name": "artist_id", "type": "text"}, {"name": "genre", "type": "text"}]},
    "clause": "track_genre(Credits, Seed) :- filter(Credits, [item_artists_position, 1], Lead), project(Lead,
    [track_id = item_id, artist_id = item_artists_id], Ids), call_for_each(Ids, get_an_artist([id = col(artist_id)]),
    Artist), unnest(Artist, genres, Genres), limit(Genres, 1, First), project(First, [track_id, artist_id,
    genre = genres], Seed)."}], "plans": [{"id": "qae519c48", "explanation": "Lists recommendations seeded
    with the playing track, its lead artist and that artist''s genre.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "unnest(Playing, item_artists, Credits)", "track_genre(Credits, Seed)", "call_for_each(Seed,
    get_recommendations([seed_artists = col(artist_id), seed_genres = col(genre), seed_tracks = col(track_id)]),
    Recommended)", "unnest(Recommended, tracks, Tracks)", "project(Tracks, [name = tracks_name], Answer)",
    "display_table(Answer)"], "tool": "recommend_same_genre_tracks"}]}'
- step: Design
  question: qaf471d87
  try: 1
  reply: '{"components": [], "plans": [{"id": "qaf471d87", "explanation": "Proposes setting the volume
    to the given level.", "gaps": [], "action": ["set_volume_for_users_playback([volume_percent = 20],
    Answer)"], "tool": "set_playback_volume"}]}'
- step: Design
  question: qb52bdbbe
  try: 1
  reply: '{"components": [], "plans": [{"id": "qb52bdbbe", "explanation": "Proposes following the lead
    artist of the first track in the recently played list, which is the latest one.", "gaps": [], "action":
    ["get_recently_played([], Recent)", "limit(Recent, 1, First)", "unnest(First, track_artists, Artists)",
    "limit(Artists, 1, Lead)", "scalar(Lead, track_artists_id, ArtistId)", "follow_artists_users([type
    = artist, ids = ArtistId, ids_2 = [ArtistId]], Answer)"], "tool": "follow_recently_played_artist"}]}'
- step: Design
  question: qb6c26654
  try: 1
  reply: '{"components": [], "plans": [{"id": "qb6c26654", "explanation": "Proposes skipping to the next
    track, then repeating the single track.", "gaps": [], "action": ["skip_users_playback_to_next_track([],
    Skip)", "set_repeat_mode_on_users_playback([state = track], Repeat)", "Answer = [Skip, Repeat]"],
    "tool": "skip_and_set_repeat"}]}'
- step: Design
  question: qb6cb112e
  try: 1
  reply: '{"components": [], "plans": [{"id": "qb6cb112e", "explanation": "Proposes queueing the first
    saved track as the library lists them, then turning on single track repeat.", "gaps": [], "action":
    ["get_users_saved_tracks([], Saved)", "column(Saved, track_uri, Uris)", "nth1(1, Uris, Uri)", "add_to_queue([uri
    = Uri], Queue)", "set_repeat_mode_on_users_playback([state = track], Repeat)", "Answer = [Queue, Repeat]"],
    "tool": "queue_saved_and_repeat"}]}'
- step: Design
  question: qb79cdf0d
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "artist_top_track_uris", "definition": "The songs
    that represent a named artist: the first so many top tracks of the artist that best matches the name
    in a catalog search.", "inputs": [{"name": "name", "type": "text"}, {"name": "how_many", "type": "integer"}],
    "output": {"name": "uris", "type": "list[text]"}, "clause": "artist_top_track_uris(Name, HowMany,
    Uris) :- search([q = Name, type = [artist], limit = 1], Found), unnest(Found, artists_items, Artists),
    scalar(Artists, artists_items_id, ArtistId), get_an_artists_top_tracks([id = ArtistId], Tracks), limit(Tracks,
    HowMany, Chosen), column(Chosen, uri, Uris)."}], "plans": [{"id": "qb79cdf0d", "explanation": "Proposes
    creating the playlist and adding the artist''s first top track to it.", "gaps": [], "action": ["artist_top_track_uris(''BIGBANG'',
    1, Uris)", "get_current_users_profile([], Me)", "scalar(Me, id, UserId)", "create_playlist([user_id
    = UserId, name = ''BIGBANG''], Create)", "add_tracks_to_playlist([playlist_id = result(Create, id),
    uris_2 = Uris], Add)", "Answer = [Create, Add]"], "tool": "playlist_with_artist_songs"}]}'
- step: Design
  question: qbd2bcf2c
  try: 1
  reply: '{"components": [], "plans": [{"id": "qbd2bcf2c", "explanation": "Proposes removing every saved
    track and saved album, and unfollowing every followed artist.", "gaps": [], "action": ["get_users_saved_tracks([],
    Tracks)", "column(Tracks, track_id, TrackIds)", "get_users_saved_albums([], Albums)", "column(Albums,
    album_id, AlbumIds)", "get_followed([type = artist], Artists)", "column(Artists, id, ArtistIds)",
    "findall(P, ((member(TrackId, TrackIds), remove_tracks_user([ids = TrackId], P)) ; (member(AlbumId,
    AlbumIds), remove_albums_user([ids = AlbumId], P)) ; (member(ArtistId, ArtistIds), unfollow_artists_users([type
    = artist, ids = ArtistId], P))), Answer)"], "tool": "clear_library_and_follows"}]}'
- step: Design
  question: qbdde2182
  try: 1
  reply: '{"components": [], "plans": [{"id": "qbdde2182", "explanation": "Finds the album that best matches
    the name and proposes queueing its first track.", "gaps": [], "action": ["search([q = ''The Dark Side
    of the Moon'', type = [album], limit = 1], Found)", "unnest(Found, albums_items, Albums)", "scalar(Albums,
    albums_items_id, AlbumId)", "get_an_albums_tracks([id = AlbumId], Tracks)", "column(Tracks, uri, Uris)",
    "nth1(1, Uris, Uri)", "add_to_queue([uri = Uri], Answer)"], "tool": "queue_album_track"}]}'
- step: Design
  question: qc23309c9
  try: 1
  reply: '{"components": [], "plans": [{"id": "qc23309c9", "explanation": "Proposes repeating the current
    track.", "gaps": [], "action": ["set_repeat_mode_on_users_playback([state = track], Answer)"], "tool":
    "set_repeat_mode"}]}'
- step: Design
  question: qc293bc1a
  try: 1
  reply: '{"describe": ["transfer playback to another device", "start_a_users_playback", "get_a_users_available_devices"]}'
- step: Design
  question: qc293bc1a
  try: 2
  reply: '{"components": [], "plans": [{"id": "qc293bc1a", "explanation": "Playback can be paused, but
    no operation resumes it on a chosen device.", "gaps": ["No operation transfers playback to another
    device, and start_a_users_playback takes no device id: it resumes only on the active device, which
    may not be ''My PC''. The service needs a transfer playback action, or a device_id parameter on start_a_users_playback."],
    "action": [], "tool": ""}]}

    '
- step: Design
  question: qc3c761db
  try: 1
  reply: '{"components": [{"kind": "controller", "name": "newest_album_id", "definition": "An artist''s
    newest album: the full album with the latest release date, leaving out singles, compilations and guest
    appearances.", "inputs": [{"name": "artist_id", "type": "text"}], "output": {"name": "album_id", "type":
    "text"}, "clause": "newest_album_id(ArtistId, AlbumId) :- get_an_artists_albums([id = ArtistId, include_groups
    = album], Releases), filter(Releases, [album_type, album], Albums), order(Albums, [desc(release_date)],
    Sorted), limit(Sorted, 1, Newest), scalar(Newest, id, AlbumId)."}], "plans": [{"id": "qc3c761db",
    "explanation": "Proposes playing the opening track of the artist''s newest full album.", "gaps": [],
    "action": ["search([q = ''Taylor Swift'', type = [artist], limit = 1], Found)", "unnest(Found, artists_items,
    Artists)", "scalar(Artists, artists_items_id, ArtistId)", "newest_album_id(ArtistId, AlbumId)", "get_an_albums_tracks([id
    = AlbumId], Tracks)", "column(Tracks, uri, Uris)", "nth1(1, Uris, Uri)", "start_a_users_playback([uris
    = [Uri]], Answer)"], "tool": "play_newest_album_song"}]}'
- step: Design
  question: qc4b888fc
  try: 1
  reply: '{"components": [], "plans": [{"id": "qc4b888fc", "explanation": "Proposes pausing playback.",
    "gaps": [], "action": ["pause_a_users_playback([], Answer)"], "tool": "pause_playback"}]}'
- step: Design
  question: qc54bd60d
  try: 1
  reply: '{"components": [], "plans": [{"id": "qc54bd60d", "explanation": "Proposes renaming the first
    playlist in the user''s list.", "gaps": [], "action": ["get_a_list_of_current_users_playlists([],
    Playlists)", "column(Playlists, id, PlaylistIds)", "nth1(1, PlaylistIds, PlaylistId)", "change_playlist_details([playlist_id
    = PlaylistId, name = ''My First''], Answer)"], "tool": "rename_playlist_by_position"}]}'
- step: Design
  question: qc5a847fa
  try: 1
  reply: '{"components": [], "plans": [{"id": "qc5a847fa", "explanation": "Proposes creating the playlist
    and adding the user''s top tracks of about the last six months, up to the 100 that one request takes.",
    "gaps": [], "action": ["get_users_top_artists_and_tracks([type = tracks, time_range = medium_term],
    Top)", "limit(Top, 100, Tracks)", "column(Tracks, uri, Uris)", "get_current_users_profile([], Me)",
    "scalar(Me, id, UserId)", "create_playlist([user_id = UserId, name = ''My Top''], Create)", "add_tracks_to_playlist([playlist_id
    = result(Create, id), uris_2 = Uris], Add)", "Answer = [Create, Add]"], "tool": "playlist_from_top_tracks"}]}'
- step: Design
  question: qc5d4566e
  try: 1
  reply: '{"components": [], "plans": [{"id": "qc5d4566e", "explanation": "Shows the details of the album
    of the track now playing, in one row for each album artist.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "scalar(Playing, item_album_id, AlbumId)", "get_an_album([id = AlbumId], Album)", "unnest(Album,
    artists, Credits)", "project(Credits, [name, artist = artists_name, album_type, release_date, total_tracks,
    label, popularity], Answer)", "display_table(Answer)"], "tool": "playing_album_details"}]}'
- step: Design
  question: qc8ea035d
  try: 1
  reply: '{"components": [], "plans": [{"id": "qc8ea035d", "explanation": "Proposes unfollowing the lead
    artist of the track now playing.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "unnest(Playing, item_artists, Artists)", "filter(Artists, [item_artists_position, 1],
    Lead)", "scalar(Lead, item_artists_id, ArtistId)", "unfollow_artists_users([type = artist, ids = ArtistId],
    Answer)"], "tool": "unfollow_playing_artist"}]}'
- step: Design
  question: qd40b417b
  try: 1
  reply: '{"components": [], "plans": [{"id": "qd40b417b", "explanation": "Proposes removing the second
    track of the named playlist by its URI, which also removes any repeat of it there.", "gaps": [], "action":
    ["get_a_list_of_current_users_playlists([], Playlists)", "filter(Playlists, [name, ''My R&B''], Named)",
    "scalar(Named, id, PlaylistId)", "get_playlists_tracks([playlist_id = PlaylistId], Tracks)", "column(Tracks,
    track_uri, Uris)", "nth1(2, Uris, Uri)", "remove_tracks_playlist([playlist_id = PlaylistId, tracks
    = [[uri = Uri]]], Answer)"], "tool": "remove_playlist_track"}]}'
- step: Design
  question: qd72549a4
  try: 1
  reply: '{"components": [], "plans": [{"id": "qd72549a4", "explanation": "Proposes following each different
    artist credited on the named playlist''s tracks.", "gaps": [], "action": ["get_a_list_of_current_users_playlists([],
    Playlists)", "filter(Playlists, [name, ''My R&B''], Named)", "scalar(Named, id, PlaylistId)", "get_playlists_tracks([playlist_id
    = PlaylistId], Tracks)", "unnest(Tracks, track_artists, Credits)", "column(Credits, track_artists_id,
    AllIds)", "sort(AllIds, Ids)", "findall(P, (member(Id, Ids), Id \\= null, follow_artists_users([type
    = artist, ids = Id, ids_2 = [Id]], P)), Answer)"], "tool": "follow_playlist_artists"}]}'
- step: Design
  question: qda8940c6
  try: 1
  reply: '{"components": [], "plans": [{"id": "qda8940c6", "explanation": "Lists the artists similar to
    the first followed artist.", "gaps": [], "action": ["get_followed([type = artist], Followed)", "column(Followed,
    id, ArtistIds)", "nth1(1, ArtistIds, ArtistId)", "get_an_artists_related_artists([id = ArtistId],
    Related)", "project(Related, [name], Answer)", "display_table(Answer)"], "tool": "artists_related_to_followed"}]}'
- step: Design
  question: qdae40d60
  try: 1
  reply: '{"components": [], "plans": [{"id": "qdae40d60", "explanation": "Proposes making the first playlist
    in the user''s list private.", "gaps": [], "action": ["get_a_list_of_current_users_playlists([], Playlists)",
    "column(Playlists, id, PlaylistIds)", "nth1(1, PlaylistIds, PlaylistId)", "change_playlist_details([playlist_id
    = PlaylistId, public = false], Answer)"], "tool": "set_playlist_visibility"}]}'
- step: Design
  question: qdae40d60
  try: 2
  reply: '{"components": [], "plans": [{"id": "qdae40d60", "explanation": "Proposes making the first playlist
    in the user''s list private.", "gaps": [], "action": ["get_a_list_of_current_users_playlists([], Playlists)",
    "column(Playlists, id, PlaylistIds)", "nth1(1, PlaylistIds, PlaylistId)", "change_playlist_details([playlist_id
    = PlaylistId, (public) = false], Answer)"], "tool": "set_playlist_visibility"}]}

    '
- step: Design
  question: qdc23c314
  try: 1
  reply: '{"components": [], "plans": [{"id": "qdc23c314", "explanation": "Finds the playlist that best
    matches the mood and proposes playing it.", "gaps": [], "action": ["search([q = ''quiet'', type =
    [playlist], limit = 1], Found)", "unnest(Found, playlists_items, Playlists)", "scalar(Playlists, playlists_items_uri,
    Uri)", "start_a_users_playback([context_uri = Uri], Answer)"], "tool": "play_songs_by_mood"}]}'
- step: Design
  question: qdc25ee94
  try: 1
  reply: '{"components": [], "plans": [{"id": "qdc25ee94", "explanation": "Proposes creating the playlist
    and adding the songs waiting in the queue to it.", "gaps": [], "action": ["get_queue([], Queue)",
    "unnest(Queue, queue, Items)", "column(Items, queue_uri, Uris)", "get_current_users_profile([], Me)",
    "scalar(Me, id, UserId)", "create_playlist([user_id = UserId, name = ''Current''], Create)", "add_tracks_to_playlist([playlist_id
    = result(Create, id), uris_2 = Uris], Add)", "Answer = [Create, Add]"], "tool": "playlist_from_queue"}]}'
- step: Design
  question: qe16d983d
  try: 1
  reply: '{"components": [], "plans": [{"id": "qe16d983d", "explanation": "Proposes removing the third
    saved track, as the library lists them.", "gaps": [], "action": ["get_users_saved_tracks([], Saved)",
    "column(Saved, track_id, Ids)", "nth1(3, Ids, TrackId)", "remove_tracks_user([ids = TrackId], Answer)"],
    "tool": "remove_saved_track"}]}'
- step: Design
  question: qee741de5
  try: 1
  reply: '{"components": [], "plans": [{"id": "qee741de5", "explanation": "Finds the artist and shows
    their full album with the latest release date.", "gaps": [], "action": ["search([q = ''Maroon 5'',
    type = [artist], limit = 1], Found)", "unnest(Found, artists_items, Artists)", "scalar(Artists, artists_items_id,
    ArtistId)", "get_an_artists_albums([id = ArtistId, include_groups = album], Releases)", "filter(Releases,
    [album_type, album], Albums)", "top(Albums, 1, [desc(release_date)], Newest)", "project(Newest, [name,
    release_date], Answer)", "display_table(Answer)"], "tool": "artist_newest_album"}]}'
- step: Design
  question: qf01aae6c
  try: 1
  reply: '{"components": [], "plans": [{"id": "qf01aae6c", "explanation": "Proposes creating an empty
    playlist of that name for the current user.", "gaps": [], "action": ["get_current_users_profile([],
    Me)", "scalar(Me, id, UserId)", "create_playlist([user_id = UserId, name = ''Quiet''], Answer)"],
    "tool": "create_empty_playlist"}]}'
- step: Design
  question: qf7c5041d
  try: 1
  reply: '{"components": [], "plans": [{"id": "qf7c5041d", "explanation": "Searches for the album, keeps
    the best match by that artist and proposes saving it.", "gaps": [], "action": ["search([q = ''Mojito'',
    type = [album], limit = 50], Found)", "unnest(Found, albums_items, Albums)", "unnest(Albums, albums_items_artists,
    Credits)", "filter(Credits, [contains, albums_items_artists_name, ''Jay Chou''], ByArtist)", "limit(ByArtist,
    1, Best)", "scalar(Best, albums_items_id, AlbumId)", "save_albums_user([ids = AlbumId], Answer)"],
    "tool": "save_album_by_artist"}]}'
- step: Design
  question: qfb815adc
  try: 1
  reply: '{"components": [], "plans": [{"id": "qfb815adc", "explanation": "Proposes removing the first
    track of the named playlist by its URI, which also removes any repeat of it there.", "gaps": [], "action":
    ["get_a_list_of_current_users_playlists([], Playlists)", "filter(Playlists, [name, ''My Rock''], Named)",
    "scalar(Named, id, PlaylistId)", "get_playlists_tracks([playlist_id = PlaylistId], Tracks)", "column(Tracks,
    track_uri, Uris)", "nth1(1, Uris, Uri)", "remove_tracks_playlist([playlist_id = PlaylistId, tracks
    = [[uri = Uri]]], Answer)"], "tool": "remove_playlist_track"}]}'
- step: Design
  question: qfce2597d
  try: 1
  reply: '{"components": [], "plans": [{"id": "qfce2597d", "explanation": "Proposes following the lead
    artist of the track now playing.", "gaps": [], "action": ["get_the_users_currently_playing_track([],
    Playing)", "unnest(Playing, item_artists, Artists)", "filter(Artists, [item_artists_position, 1],
    Lead)", "scalar(Lead, item_artists_id, ArtistId)", "follow_artists_users([type = artist, ids = ArtistId,
    ids_2 = [ArtistId]], Answer)"], "tool": "follow_playing_artist"}]}'
- step: Design
  question: qfe5c74c5
  try: 1
  reply: '{"components": [], "plans": [{"id": "qfe5c74c5", "explanation": "Shows the user''s top artist
    of about the last six months.", "gaps": [], "action": ["get_users_top_artists_and_tracks([type = artists,
    time_range = medium_term], Artists)", "limit(Artists, 1, Favorite)", "project(Favorite, [name], Answer)",
    "display_value(Answer)"], "tool": "favorite_artist"}]}'
- step: Design
  question: qff7ef6ea
  try: 1
  reply: '{"components": [], "plans": [{"id": "qff7ef6ea", "explanation": "Proposes saving the top tracks
    of the first followed artist to the user''s library.", "gaps": [], "action": ["get_followed([type
    = artist], Followed)", "column(Followed, id, ArtistIds)", "nth1(1, ArtistIds, ArtistId)", "get_an_artists_top_tracks([id
    = ArtistId], Tracks)", "column(Tracks, id, Ids)", "atomic_list_concat(Ids, '','', IdText)", "save_tracks_user([ids
    = IdText], Answer)"], "tool": "save_followed_artist_hits"}]}'
