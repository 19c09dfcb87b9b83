info:
  description: "Two four-player partnership card games, `classic` and `pub`. Seats 0 and 2 are `home`, and 1 and 3\nare `away`. A card is its rank and suit, so `TH` is the ten of hearts. You score by playing the rank\nthat was played before you.\n\n## A bot in four requests\n\n1. `POST /v1/players` with `{\"name\": \"My bot\", \"bot\": true}`. From now on, send the reply's token\n   as `Authorization: Bearer TOKEN`. On this page, paste it under **Authorize**.\n2. `POST /v1/matches` with `{}` seats you with three bots.\n3. `GET /v1/me/turns?wait=30` gives the matches in which you can move.\n4. For each, pick one of its `legal_moves`, add its `version`, and `POST` that to\n   `/v1/matches/ID/moves`. Go back to 3.\n\nTo learn how a match goes and ends, follow `GET /v1/matches/ID/events`. To hear of invitations,\nstarts and ends, follow `GET /v1/me/events`. The WebSocket at `GET /v1/me/socket` brings all of that\nand your turns over one connection, and takes your moves.\n\n## On a bad network\n\n- After a timeout, a 429 or a 503, send the same request again. A move with its `version`, and any\n  request with the same `Idempotency-Key`, gets the first answer and is not carried out twice.\n- After a 409, read the match again.\n- Events are numbered from 1 with no gaps. Resume with `?after=` or `Last-Event-ID`.\n\n## Conventions\n\n- An error is `application/problem+json`, with a stable `code` and a `detail` that says what to do.\n- A list is `{\"items\": [...], \"next\": CURSOR or null}`.\n- Times are RFC 3339, in UTC.\n- Later releases may add fields, event types and error codes. Ignore those that you do not know.\n"
  title: Card Hockey
  version: 0.1.0
tags:
- name: Play
- name: Players
- name: Lobby
- name: Replays
- name: History
- name: Tournaments
- name: Ladders
- name: Submissions
- name: Service
paths:
  /v1/matches:
    post:
      operationId: create_match
      tags:
      - Play
      summary: Create a match
      description: Every field is optional. Play starts when the last seat is taken.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMatch'
            example:
              ruleset: classic
              seats:
              - me
              - bot:counter
              - bot:counter
              - bot:counter
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          headers:
            Location:
              schema:
                type: string
          links:
            abandon_match:
              operationId: abandon_match
              parameters:
                match_id: $response.body#/id
            ask_rematch:
              operationId: ask_rematch
              parameters:
                match_id: $response.body#/id
            cancel_match:
              operationId: cancel_match
              parameters:
                match_id: $response.body#/id
            change_seat:
              operationId: change_seat
              parameters:
                match_id: $response.body#/id
            create_ticket:
              operationId: create_ticket
              parameters:
                match_id: $response.body#/id
            decline_invitation:
              operationId: decline_invitation
              parameters:
                match_id: $response.body#/id
            export_match_plays:
              operationId: export_match_plays
              parameters:
                match_id: $response.body#/id
            fill_seats:
              operationId: fill_seats
              parameters:
                match_id: $response.body#/id
            fork_match:
              operationId: fork_match
              parameters:
                match_id: $response.body#/id
            get_absence:
              operationId: get_absence
              parameters:
                match_id: $response.body#/id
            get_analysis:
              operationId: get_analysis
              parameters:
                match_id: $response.body#/id
            get_box_score:
              operationId: get_box_score
              parameters:
                match_id: $response.body#/id
            get_events:
              operationId: get_events
              parameters:
                match_id: $response.body#/id
            get_logs:
              operationId: get_logs
              parameters:
                match_id: $response.body#/id
            get_match:
              operationId: get_match
              parameters:
                match_id: $response.body#/id
            get_rematch:
              operationId: get_rematch
              parameters:
                match_id: $response.body#/id
            get_replay:
              operationId: get_replay
              parameters:
                match_id: $response.body#/id
            get_twin:
              operationId: get_twin
              parameters:
                match_id: $response.body#/id
            hand_over_seat:
              operationId: hand_over_seat
              parameters:
                match_id: $response.body#/id
            invite_player:
              operationId: invite_player
              parameters:
                match_id: $response.body#/id
            join_match:
              operationId: join_match
              parameters:
                match_id: $response.body#/id
            leave_match:
              operationId: leave_match
              parameters:
                match_id: $response.body#/id
            make_move:
              operationId: make_move
              parameters:
                match_id: $response.body#/id
            reclaim_seat:
              operationId: reclaim_seat
              parameters:
                match_id: $response.body#/id
            report_fault:
              operationId: report_fault
              parameters:
                match_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    get:
      operationId: list_public_matches
      tags:
      - Lobby
      summary: List public matches, the last created first
      description: List public matches, the last created first.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - waiting
            - playing
            - finished
            - abandoned
          - type: array
            items:
              type: string
              enum:
              - waiting
              - playing
              - finished
              - abandoned
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}:
    get:
      operationId: get_match
      tags:
      - Play
      summary: View a match, now or as it stood at a version
      description: You see your own hands. Once the match is over, anyone may look as any seat.
      security:
      - {}
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: at
        description: Show the match as it stood at this version.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: seat
        description: Once the match is over, whose hands to show.
        schema:
          type: string
          enum:
          - '0'
          - '1'
          - '2'
          - '3'
          - all
        required: false
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/moves:
    post:
      operationId: make_move
      tags:
      - Play
      summary: Make a move, or resign
      description: 'Post one of the view''s `legal_moves`, with the view''s `version`. If the reply is lost, send the same again: you get the first answer, and nothing is played twice. No rate limit ever refuses a legal move.'
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Move'
            example:
              type: play
              card: TH
              version: 9
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveResult'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`stale_version`, `not_your_turn`, `match_over`, `match_not_started`, `wrong_moment`, `already_touched`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                stale_version:
                  $ref: '#/components/examples/stale_version'
                not_your_turn:
                  $ref: '#/components/examples/not_your_turn'
                match_over:
                  $ref: '#/components/examples/match_over'
                match_not_started:
                  $ref: '#/components/examples/match_not_started'
                wrong_moment:
                  $ref: '#/components/examples/wrong_moment'
                already_touched:
                  $ref: '#/components/examples/already_touched'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`card_not_in_hand`, `card_not_on_ice`, `size_not_allowed`, `move_not_in_ruleset`, `invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                card_not_in_hand:
                  $ref: '#/components/examples/card_not_in_hand'
                card_not_on_ice:
                  $ref: '#/components/examples/card_not_on_ice'
                size_not_allowed:
                  $ref: '#/components/examples/size_not_allowed'
                move_not_in_ruleset:
                  $ref: '#/components/examples/move_not_in_ruleset'
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/faults:
    post:
      operationId: report_fault
      tags:
      - Play
      summary: Report that your bot failed to choose a move
      description: The server makes a random move for the seat, whose event has the reason as its `substitute`. It counts as a hosted bot's fault does. Like a move, it is safe to send again.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FaultReport'
            example:
              reason: crash
              version: 9
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveResult'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`stale_version`, `not_your_turn`, `match_over`, `match_not_started`, `wrong_moment`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                stale_version:
                  $ref: '#/components/examples/stale_version'
                not_your_turn:
                  $ref: '#/components/examples/not_your_turn'
                match_over:
                  $ref: '#/components/examples/match_over'
                match_not_started:
                  $ref: '#/components/examples/match_not_started'
                wrong_moment:
                  $ref: '#/components/examples/wrong_moment'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/turns:
    get:
      operationId: list_turns
      tags:
      - Play
      summary: List the matches in which you have a legal move, oldest first
      description: With `wait`, this waits for one. A whole bot is a loop of this request and a move.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: wait
        description: Seconds to wait if there is nothing yet. The server waits 60 at most.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: ready
        description: False only looks, and tells no tournament that you are there to play.
        schema:
          type: boolean
          default: true
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MatchPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/events:
    get:
      operationId: get_events
      tags:
      - Play
      summary: Get a match's events, wait for them, or stream them
      description: 'With `Accept: text/event-stream` these are server-sent events, each with its version as `id` and an Event as `data`. The stream sends a comment at least every 10 s, and ends after the last event.'
      security:
      - {}
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: wait
        description: Seconds to wait if there is nothing yet. The server waits 60 at most.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: after
        description: Give the events after this version.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      - in: query
        name: ticket
        description: In place of a token, for an EventSource.
        schema:
          type: string
        required: false
      - name: Last-Event-ID
        in: header
        description: For a stream, the version to resume after. It outranks `after`.
        schema:
          type: string
      responses:
        '200':
          description: The events, as the caller may see them.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Events'
            text/event-stream:
              schema:
                type: string
        '204':
          description: 'For a stream: the match is over, and you have had its last event.'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/tickets:
    post:
      operationId: create_ticket
      tags:
      - Play
      summary: Get a ticket for an EventSource, which cannot send a token
      description: It reads this one match's events as you. It lapses five minutes after its last use, and with the token that it was made with.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/socket:
    get:
      operationId: open_socket
      tags:
      - Play
      summary: Open a WebSocket for all your matches
      description: It needs a token or a ticket. It brings your turns, your matches' events and your notices, and takes your moves. Each text frame is a ClientMessage or a ServerMessage.
      security:
      - {}
      - token:
        - play
      - app:
        - play
      parameters:
      - in: query
        name: ticket
        description: In place of a token, for a browser.
        schema:
          type: string
        required: false
      - in: query
        name: after
        description: Send the notices after this cursor. Empty means all that are kept. The default is `now`.
        schema:
          type: string
          pattern: ^([0-9]{1,15}|now)?$
        required: false
        allowEmptyValue: true
      - in: query
        name: events
        description: With false, you get the events only of what you `follow`.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: changes
        description: With true, you also get `changed` messages, as a page needs them.
        schema:
          type: boolean
          default: false
        required: false
      responses:
        '101':
          description: It is open. Send a ClientMessage, and expect a ServerMessage.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '426':
          description: '`upgrade_required`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                upgrade_required:
                  $ref: '#/components/examples/upgrade_required'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/tickets:
    post:
      operationId: create_socket_ticket
      tags:
      - Play
      summary: Get a ticket for a browser's WebSocket, which cannot send a token
      description: It opens one socket as you, within a minute, and is good for nothing else.
      security:
      - token:
        - play
      - app:
        - play
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SocketTicket'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players:
    post:
      operationId: register
      tags:
      - Players
      summary: Open an account
      description: 'Keep the token: it is not shown again, and is the only key until you set a password.'
      security:
      - {}
      - token: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Registration'
            example:
              name: Home Ice
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
          headers:
            Location:
              schema:
                type: string
          links:
            export_player_plays:
              operationId: export_player_plays
              parameters:
                player_id: $response.body#/id
            export_replays:
              operationId: export_replays
              parameters:
                player_id: $response.body#/id
            export_results:
              operationId: export_results
              parameters:
                player_id: $response.body#/id
            get_player:
              operationId: get_player
              parameters:
                player_id: $response.body#/id
            get_statistics:
              operationId: get_statistics
              parameters:
                player_id: $response.body#/id
            list_opponents:
              operationId: list_opponents
              parameters:
                player_id: $response.body#/id
            list_past_matches:
              operationId: list_past_matches
              parameters:
                player_id: $response.body#/id
            list_ratings:
              operationId: list_ratings
              parameters:
                player_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`registration_closed`, `account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    get:
      operationId: find_players
      tags:
      - Players
      summary: Find the player who has a handle. The list has one or none
      description: Find the player who has a handle. The list has one or none.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: handle
        description: In any letter case.
        schema:
          type: string
          examples:
          - home_ice
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FoundPlayerPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}:
    get:
      operationId: get_player
      tags:
      - Players
      summary: Get a player's profile
      description: Get a player's profile.
      security:
      - {}
      - token:
        - read
      - token:
        - play
      - token:
        - settings
      - token:
        - bots
      - token:
        - organise
      - token:
        - account
      - app:
        - read
      - app:
        - play
      - app:
        - settings
      - app:
        - bots
      - app:
        - organise
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me:
    get:
      operationId: get_me
      tags:
      - Players
      summary: Get your own profile, and how you can sign in
      description: Get your own profile, and how you can sign in.
      security:
      - token:
        - read
      - token:
        - play
      - token:
        - settings
      - token:
        - bots
      - token:
        - organise
      - token:
        - account
      - app:
        - read
      - app:
        - play
      - app:
        - settings
      - app:
        - bots
      - app:
        - organise
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    delete:
      operationId: delete_me
      tags:
      - Players
      summary: Delete your account
      description: Your name, settings and keys are erased. Your matches stay whole for the others who played them, with "Deleted player" in your seat, and a bot takes over those still in play. The tokens that your rosters gave out before stored format 4 end too, so have those students sign in with links first.
      security:
      - token:
        - account
      parameters: []
      responses:
        '204':
          description: It is deleted.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/settings:
    get:
      operationId: get_settings
      tags:
      - Players
      summary: Get your settings
      description: Get your settings.
      security:
      - token:
        - read
      - token:
        - settings
      - app:
        - read
      - app:
        - settings
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    patch:
      operationId: change_settings
      tags:
      - Players
      summary: Change some of your settings
      description: Change some of your settings.
      security:
      - token:
        - settings
      - app:
        - settings
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettingsChange'
            example:
              home_country: FI
              sound: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/tokens:
    get:
      operationId: list_tokens
      tags:
      - Players
      summary: List your tokens, with those of apps, oldest first
      description: List your tokens, with those of apps, oldest first.
      security:
      - token:
        - account
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TokenPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    post:
      operationId: create_token
      tags:
      - Players
      summary: Make another token, for another device or program
      description: Make another token, for another device or program.
      security:
      - token:
        - account
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
            example:
              name: Chat bot
              scopes:
              - play
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
          headers:
            Location:
              schema:
                type: string
          links:
            rename_token:
              operationId: rename_token
              parameters:
                token_id: $response.body#/id
            revoke_token:
              operationId: revoke_token
              parameters:
                token_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/tokens/{token_id}:
    patch:
      operationId: rename_token
      tags:
      - Players
      summary: Rename a token
      description: Rename a token.
      security:
      - token:
        - account
      parameters:
      - name: token_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenName'
            example:
              name: Kitchen tablet
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Token'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    delete:
      operationId: revoke_token
      tags:
      - Players
      summary: Revoke a token
      description: Streams that are open on it end, and so do the sign-in links that it made.
      security:
      - token:
        - account
      parameters:
      - name: token_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: It is revoked.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`last_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                last_token:
                  $ref: '#/components/examples/last_token'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/credentials:
    put:
      operationId: set_credentials
      tags:
      - Players
      summary: Take a handle and a password, or change them
      description: A new password signs out the other devices that signed in with the old one.
      security:
      - token:
        - account
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Credentials'
            example:
              handle: home_ice
              password: top shelf, glove side
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`wrong_password`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                wrong_password:
                  $ref: '#/components/examples/wrong_password'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '409':
          description: '`taken`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                taken:
                  $ref: '#/components/examples/taken'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/sessions:
    post:
      operationId: sign_in
      tags:
      - Players
      summary: Sign in, and get a new token
      description: Sign in, and get a new token.
      security:
      - {}
      - token: []
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignIn'
            example:
              handle: home_ice
              password: top shelf, glove side
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/provider/attempts:
    post:
      operationId: begin_with_provider
      tags:
      - Players
      summary: Begin to sign in through the server's OpenID provider, or to link your account to it
      description: The provider sends the browser back to the game's page, at `#/provider?ANSWER`.
      security:
      - {}
      - token: []
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Attempt'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '502':
          description: '`provider_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                provider_failed:
                  $ref: '#/components/examples/provider_failed'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/provider/sessions:
    post:
      operationId: sign_in_with_provider
      tags:
      - Players
      summary: Sign in with the provider's answer
      description: If no account is linked to that person, one is opened, with `name` as its public name.
      security:
      - {}
      - token: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProviderSignIn'
            example:
              attempt: ch_5d41402a
              answer: code=SplxlOBe&state=af0ifjsl
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`forbidden`, `registration_closed`, `account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`taken`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                taken:
                  $ref: '#/components/examples/taken'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '502':
          description: '`provider_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                provider_failed:
                  $ref: '#/components/examples/provider_failed'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/identity:
    put:
      operationId: link_identity
      tags:
      - Players
      summary: Link your account to the person whom the provider's answer names
      description: Link your account to the person whom the provider's answer names.
      security:
      - token:
        - account
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProviderAnswer'
            example:
              attempt: ch_5d41402a
              answer: code=SplxlOBe&state=af0ifjsl
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Me'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`forbidden`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                forbidden:
                  $ref: '#/components/examples/forbidden'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`taken`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                taken:
                  $ref: '#/components/examples/taken'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '502':
          description: '`provider_failed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                provider_failed:
                  $ref: '#/components/examples/provider_failed'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    delete:
      operationId: unlink_identity
      tags:
      - Players
      summary: Stop signing in through the provider
      description: Stop signing in through the provider.
      security:
      - token:
        - account
      parameters: []
      responses:
        '204':
          description: It is unlinked.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '409':
          description: '`last_token`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                last_token:
                  $ref: '#/components/examples/last_token'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/consent:
    get:
      operationId: get_app_request
      tags:
      - Players
      summary: Get what an app asks for, to show it to the person who must decide
      description: Get what an app asks for, to show it to the person who must decide.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: request
        description: The query that was sent to `/oauth/authorize`.
        schema:
          type: string
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AppRequest'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    post:
      operationId: answer_app_request
      tags:
      - Players
      summary: Allow or deny what an app asks for
      description: Allowing needs a token, and denying does not.
      security:
      - {}
      - token:
        - account
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Consent'
            example:
              request: response_type=code&client_id=scoreboard&redirect_uri=https://example.org/back&scope=play&code_challenge_method=S256&code_challenge=E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM
              allow: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/events:
    get:
      operationId: get_notices
      tags:
      - Players
      summary: Get the notices of your feed, wait for them, or stream them
      description: 'The feed tells of invitations, of matches, tournaments and ladders starting and ending, of verdicts on uploads and of settled ratings. If you go on from the last `cursor`, you miss none and get none twice. With `Accept: text/event-stream` these are server-sent events, each with its cursor as `id` and a Notice as `data`. Send either a token or a ticket.'
      security:
      - {}
      - token:
        - read
      - token:
        - play
      - app:
        - read
      - app:
        - play
      parameters:
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: wait
        description: Seconds to wait if there is nothing yet. The server waits 60 at most.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: after
        description: Give the notices after this cursor, or after `now`. The default is all that are kept.
        schema:
          type: string
          pattern: ^([0-9]{1,15}|now)?$
        required: false
        allowEmptyValue: true
      - in: query
        name: ticket
        description: In place of a token, for an EventSource.
        schema:
          type: string
        required: false
      - name: Last-Event-ID
        in: header
        description: For a stream, the cursor to resume after. It outranks `after`.
        schema:
          type: string
      responses:
        '200':
          description: The notices, oldest first.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticePage'
            text/event-stream:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '410':
          description: '`cursor_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                cursor_expired:
                  $ref: '#/components/examples/cursor_expired'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/events/tickets:
    post:
      operationId: create_feed_ticket
      tags:
      - Players
      summary: Get a ticket with which an EventSource can read your feed
      description: It is good for nothing else. It lapses five minutes after its last use, and with the token that it was made with.
      security:
      - token:
        - read
      - token:
        - play
      - app:
        - read
      - app:
        - play
      parameters: []
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/matches:
    get:
      operationId: list_my_matches
      tags:
      - Lobby
      summary: List the matches that you created or sit in, the last created first
      description: List the matches that you created or sit in, the last created first.
      security:
      - token:
        - read
      - token:
        - play
      - app:
        - read
      - app:
        - play
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: counted
        description: Only those that are in the statistics, or are not.
        schema:
          type: boolean
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - waiting
            - playing
            - finished
            - abandoned
          - type: array
            items:
              type: string
              enum:
              - waiting
              - playing
              - finished
              - abandoned
        required: false
      - in: query
        name: imported
        description: Only the replays that you imported, or only the rest.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/invitations:
    get:
      operationId: list_invitations
      tags:
      - Lobby
      summary: List the matches that keep a seat for you
      description: Join one to accept.
      security:
      - token:
        - read
      - token:
        - play
      - app:
        - read
      - app:
        - play
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/join:
    post:
      operationId: join_match
      tags:
      - Lobby
      summary: Take a seat
      description: With no `seat` you get the seats kept for you, or else the first open one. If you are seated already, naming no seat or your own changes nothing, and naming another adds it. If you are invited and name another seat, the one that was kept for you becomes open.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatChoice'
            example:
              seat: 1
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`seat_taken`, `match_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                seat_taken:
                  $ref: '#/components/examples/seat_taken'
                match_over:
                  $ref: '#/components/examples/match_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/change-seat:
    post:
      operationId: change_seat
      tags:
      - Lobby
      summary: Make one seat your only seat, before the start
      description: Any other that you hold, or that is kept for you, becomes open in the same step. If the seat is taken, nothing changes.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSeat'
            example:
              seat: 2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`seat_taken`, `match_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                seat_taken:
                  $ref: '#/components/examples/seat_taken'
                match_started:
                  $ref: '#/components/examples/match_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/invite:
    post:
      operationId: invite_player
      tags:
      - Lobby
      summary: Keep an empty seat, such as one that was declined, for a player
      description: This is for the creator. Naming a seat that is kept for someone else withdraws their invitation.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Invitation'
            example:
              player: p6t2hd4c7r3j5fe2uq6s
              seat: 1
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_creator`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_creator:
                  $ref: '#/components/examples/not_the_creator'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`seat_taken`, `match_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                seat_taken:
                  $ref: '#/components/examples/seat_taken'
                match_started:
                  $ref: '#/components/examples/match_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/decline:
    post:
      operationId: decline_invitation
      tags:
      - Lobby
      summary: Decline the seats kept for you, which become open
      description: Decline the seats kept for you, which become open.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/leave:
    post:
      operationId: leave_match
      tags:
      - Lobby
      summary: Give up one of your seats, or all of them, before the start
      description: Give up one of your seats, or all of them, before the start.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatChoice'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_started:
                  $ref: '#/components/examples/match_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/cancel:
    post:
      operationId: cancel_match
      tags:
      - Lobby
      summary: Call off a match that you created, before the start
      description: Once its creator has been gone for 120 s, anyone who has a seat may do this.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_creator`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_creator:
                  $ref: '#/components/examples/not_the_creator'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_started:
                  $ref: '#/components/examples/match_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/fill:
    post:
      operationId: fill_seats
      tags:
      - Lobby
      summary: Put a bot in every empty seat of a match that you created, which starts it
      description: Once its creator has been gone for 120 s, anyone who has a seat may do this.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Fill'
            example:
              bot: counter
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_creator`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_creator:
                  $ref: '#/components/examples/not_the_creator'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_started:
                  $ref: '#/components/examples/match_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/hand-over:
    post:
      operationId: hand_over_seat
      tags:
      - Lobby
      summary: Let a bot stand in for an absent player
      description: Anyone may do this for their own seat, and choose the bot. The creator may for a seat that missed its last deadline or, with no clock, has kept play waiting for 30 s. With no clock, so may any other player, after 30 s if the seat's owner has gone and after 120 s if not. The seat and its cards stay its owner's.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HandOver'
            example:
              seat: 1
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_creator`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_creator:
                  $ref: '#/components/examples/not_the_creator'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`seat_not_absent`, `no_stand_in`, `match_not_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                seat_not_absent:
                  $ref: '#/components/examples/seat_not_absent'
                no_stand_in:
                  $ref: '#/components/examples/no_stand_in'
                match_not_started:
                  $ref: '#/components/examples/match_not_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/abandon:
    post:
      operationId: abandon_match
      tags:
      - Lobby
      summary: End a match that waits for a player who has gone. Nobody wins it
      description: The match must have no clock, and must have waited 120 s in which that player was gone.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`seat_not_absent`, `match_not_started`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                seat_not_absent:
                  $ref: '#/components/examples/seat_not_absent'
                match_not_started:
                  $ref: '#/components/examples/match_not_started'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/absence:
    get:
      operationId: get_absence
      tags:
      - Lobby
      summary: Find out whether you may go on without a player who keeps the table waiting
      description: A player is gone while they send no request and have no socket open. Asking this shows that you are at the table, and from then on nothing else does, so keep asking every few seconds while you stay.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Absence'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/reclaim:
    post:
      operationId: reclaim_seat
      tags:
      - Lobby
      summary: Take your seat back from a stand-in
      description: Making a move does the same.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SeatChoice'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/rematch:
    post:
      operationId: ask_rematch
      tags:
      - Lobby
      summary: Play again at the same table
      description: The first to ask creates the new match, which keeps the others' seats. Whoever asks next joins it. The reply is the new match. A match, its rematches and theirs share one offer, so asking from any of them leads to the same table. There, a player who sat some of them out gets their seat back from a bot.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`, `seat_taken`, `match_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
                seat_taken:
                  $ref: '#/components/examples/seat_taken'
                match_over:
                  $ref: '#/components/examples/match_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    get:
      operationId: get_rematch
      tags:
      - Lobby
      summary: Get the rematch that is on offer or in play, without joining it
      description: Get the rematch that is on offer or in play, without joining it.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RematchOffer'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_your_seat`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_your_seat:
                  $ref: '#/components/examples/not_your_seat'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`, `tournament_match`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
                tournament_match:
                  $ref: '#/components/examples/tournament_match'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/twin:
    get:
      operationId: get_twin
      tags:
      - Replays
      summary: Find the match in which the same two played the same deal from the other sides
      description: Find the match in which the same two played the same deal from the other sides.
      security:
      - {}
      - token: []
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TwinOffer'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/replay:
    get:
      operationId: get_replay
      tags:
      - Replays
      summary: Export a match that is over, with nothing hidden
      description: '`cardhockey verify` checks the file without a server.'
      security:
      - {}
      - token: []
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Replay'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/replays:
    post:
      operationId: import_replay
      tags:
      - Replays
      summary: Import a replay file
      description: It may be gzipped. If it verifies, it becomes a match that can be viewed and branched. Its seats belong to no account, and it counts in no statistics. If you have imported the same replay before, the reply is that match.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Replay'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          headers:
            Location:
              schema:
                type: string
          links:
            abandon_match:
              operationId: abandon_match
              parameters:
                match_id: $response.body#/id
            ask_rematch:
              operationId: ask_rematch
              parameters:
                match_id: $response.body#/id
            cancel_match:
              operationId: cancel_match
              parameters:
                match_id: $response.body#/id
            change_seat:
              operationId: change_seat
              parameters:
                match_id: $response.body#/id
            create_ticket:
              operationId: create_ticket
              parameters:
                match_id: $response.body#/id
            decline_invitation:
              operationId: decline_invitation
              parameters:
                match_id: $response.body#/id
            export_match_plays:
              operationId: export_match_plays
              parameters:
                match_id: $response.body#/id
            fill_seats:
              operationId: fill_seats
              parameters:
                match_id: $response.body#/id
            fork_match:
              operationId: fork_match
              parameters:
                match_id: $response.body#/id
            get_absence:
              operationId: get_absence
              parameters:
                match_id: $response.body#/id
            get_analysis:
              operationId: get_analysis
              parameters:
                match_id: $response.body#/id
            get_box_score:
              operationId: get_box_score
              parameters:
                match_id: $response.body#/id
            get_events:
              operationId: get_events
              parameters:
                match_id: $response.body#/id
            get_logs:
              operationId: get_logs
              parameters:
                match_id: $response.body#/id
            get_match:
              operationId: get_match
              parameters:
                match_id: $response.body#/id
            get_rematch:
              operationId: get_rematch
              parameters:
                match_id: $response.body#/id
            get_replay:
              operationId: get_replay
              parameters:
                match_id: $response.body#/id
            get_twin:
              operationId: get_twin
              parameters:
                match_id: $response.body#/id
            hand_over_seat:
              operationId: hand_over_seat
              parameters:
                match_id: $response.body#/id
            invite_player:
              operationId: invite_player
              parameters:
                match_id: $response.body#/id
            join_match:
              operationId: join_match
              parameters:
                match_id: $response.body#/id
            leave_match:
              operationId: leave_match
              parameters:
                match_id: $response.body#/id
            make_move:
              operationId: make_move
              parameters:
                match_id: $response.body#/id
            reclaim_seat:
              operationId: reclaim_seat
              parameters:
                match_id: $response.body#/id
            report_fault:
              operationId: report_fault
              parameters:
                match_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`unsound_replay`, `invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unsound_replay:
                  $ref: '#/components/examples/unsound_replay'
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`, `limit_reached`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/replays/{match_id}:
    delete:
      operationId: remove_replay
      tags:
      - Replays
      summary: Remove a match that you imported. Its links stop working, and its branches stay
      description: Remove a match that you imported. Its links stop working, and its branches stay.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: It is removed.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_creator`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_creator:
                  $ref: '#/components/examples/not_the_creator'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/forks:
    post:
      operationId: fork_match
      tags:
      - Replays
      summary: Play on from any position of a match that is over
      description: The new match is scripted. It starts with the original's events up to the last whole move at or before `at`, short of the move that ended it, and then `match_branched`.
      security:
      - token:
        - play
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFork'
            example:
              at: 4
              seats:
              - me
              - bot:counter
              - bot:counter
              - bot:counter
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          headers:
            Location:
              schema:
                type: string
          links:
            abandon_match:
              operationId: abandon_match
              parameters:
                match_id: $response.body#/id
            ask_rematch:
              operationId: ask_rematch
              parameters:
                match_id: $response.body#/id
            cancel_match:
              operationId: cancel_match
              parameters:
                match_id: $response.body#/id
            change_seat:
              operationId: change_seat
              parameters:
                match_id: $response.body#/id
            create_ticket:
              operationId: create_ticket
              parameters:
                match_id: $response.body#/id
            decline_invitation:
              operationId: decline_invitation
              parameters:
                match_id: $response.body#/id
            export_match_plays:
              operationId: export_match_plays
              parameters:
                match_id: $response.body#/id
            fill_seats:
              operationId: fill_seats
              parameters:
                match_id: $response.body#/id
            fork_match:
              operationId: fork_match
              parameters:
                match_id: $response.body#/id
            get_absence:
              operationId: get_absence
              parameters:
                match_id: $response.body#/id
            get_analysis:
              operationId: get_analysis
              parameters:
                match_id: $response.body#/id
            get_box_score:
              operationId: get_box_score
              parameters:
                match_id: $response.body#/id
            get_events:
              operationId: get_events
              parameters:
                match_id: $response.body#/id
            get_logs:
              operationId: get_logs
              parameters:
                match_id: $response.body#/id
            get_match:
              operationId: get_match
              parameters:
                match_id: $response.body#/id
            get_rematch:
              operationId: get_rematch
              parameters:
                match_id: $response.body#/id
            get_replay:
              operationId: get_replay
              parameters:
                match_id: $response.body#/id
            get_twin:
              operationId: get_twin
              parameters:
                match_id: $response.body#/id
            hand_over_seat:
              operationId: hand_over_seat
              parameters:
                match_id: $response.body#/id
            invite_player:
              operationId: invite_player
              parameters:
                match_id: $response.body#/id
            join_match:
              operationId: join_match
              parameters:
                match_id: $response.body#/id
            leave_match:
              operationId: leave_match
              parameters:
                match_id: $response.body#/id
            make_move:
              operationId: make_move
              parameters:
                match_id: $response.body#/id
            reclaim_seat:
              operationId: reclaim_seat
              parameters:
                match_id: $response.body#/id
            report_fault:
              operationId: report_fault
              parameters:
                match_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/box-score:
    get:
      operationId: get_box_score
      tags:
      - Replays
      summary: Get a match's goals and each seat's calls, period by period
      description: Get a match's goals and each seat's calls, period by period.
      security:
      - {}
      - token: []
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoxScore'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/analysis:
    get:
      operationId: get_analysis
      tags:
      - Replays
      summary: Get the mistakes, the luck and the chances of winning in a match that is over
      description: 'A worker works it out once. Until then the answer is 202: ask again after Retry-After. In a mirrored tournament it waits for both matches of the pair. `summary` speaks from the caller''s side if they played for one, and from home''s otherwise.'
      security:
      - {}
      - token:
        - read
      - token:
        - play
      - app:
        - read
      - app:
        - play
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
          headers:
            ETag:
              schema:
                type: string
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pending'
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/plays.csv:
    get:
      operationId: export_match_plays
      tags:
      - Replays
      summary: Download every card that was played in a match that is over
      description: Download every card that was played in a match that is over.
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: A header, then one card a row. The columns are match, number, pair, ruleset, version, period, seat, team, entrant, name, card, call, home_goals, away_goals, time_ms, fault, stand_in.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/submissions/{submission_id}/matches:
    get:
      operationId: list_bot_matches
      tags:
      - History
      summary: List an uploaded bot's past matches, the last ended first
      description: 'You get those that you can list elsewhere: the public ones, your own, and those of contests that are public or yours.'
      security:
      - {}
      - token:
        - read
      - token:
        - bots
      - app:
        - read
      - app:
        - bots
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: counted
        description: Only those that are in the statistics, or are not.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/submissions/{submission_id}/statistics:
    get:
      operationId: get_bot_statistics
      tags:
      - History
      summary: Get an uploaded bot's record in each rule set
      description: Scripted matches do not count, nor those in which it played for both teams. Those of a private contest count only if you are in it.
      security:
      - {}
      - token: []
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statistics'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/submissions/{submission_id}/opponents:
    get:
      operationId: list_bot_opponents
      tags:
      - History
      summary: List an uploaded bot's record against each of the 200 opponents that it met most
      description: It covers the counted matches that you can list.
      security:
      - {}
      - token:
        - read
      - token:
        - bots
      - app:
        - read
      - app:
        - bots
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeadToHeadPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/matches:
    get:
      operationId: list_past_matches
      tags:
      - History
      summary: List a player's past matches, the last ended first
      description: Others see only the public ones. Matches that end while you page do not disturb a cursor.
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: counted
        description: Only those that are in the statistics, or are not.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SummaryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/opponents:
    get:
      operationId: list_opponents
      tags:
      - History
      summary: List a player's record against each of the 200 opponents that they met most
      description: It covers the counted matches that you can list.
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeadToHeadPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/statistics:
    get:
      operationId: get_statistics
      tags:
      - History
      summary: Get a player's record in each rule set
      description: Scripted, imported and private matches do not count, nor those with one player on both teams.
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Statistics'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/matches.ndjson:
    get:
      operationId: export_replays
      tags:
      - History
      summary: Download the replays of a player's past matches
      description: 'Each line is a replay file with two more fields: `match`, its summary, and `cursor`. The last line is `{"end": true, "count": N}`. If that is missing, ask again with the `cursor` of the last whole line.'
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: end
        description: False leaves out the closing line, which a table would take for a row.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: counted
        description: Only those that are in the statistics, or are not.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: One replay a line, then the end line.
          content:
            application/x-ndjson:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/matches.csv:
    get:
      operationId: export_results
      tags:
      - History
      summary: Download a player's past matches as a spreadsheet
      description: A name that starts like a formula gets an apostrophe in front, so that it stays text.
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: counted
        description: Only those that are in the statistics, or are not.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: A header, then one match a row.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/plays.csv:
    get:
      operationId: export_player_plays
      tags:
      - History
      summary: Download every card that was played in a player's past matches, the last ended first
      description: Others get only the public ones.
      security:
      - {}
      - token:
        - read
      - app:
        - read
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only matches that this one played in. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. It is `me`, `bot:NAME`, `player:ID` or a player's id.
        schema:
          type: string
          examples:
          - bot:counter
          pattern: ^((bot|player):)?[A-Za-z0-9_.-]{1,64}$
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: metadata
        description: '`KEY:VALUE`: only matches whose `metadata` has this.'
        schema:
          type: string
          examples:
          - room:blue line
          pattern: ':'
        required: false
      - in: query
        name: counted
        description: Only those that are in the statistics, or are not.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: A header, then one card a row. The columns are match, number, pair, ruleset, version, period, seat, team, entrant, name, card, call, home_goals, away_goals, time_ms, fault, stand_in.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments:
    get:
      operationId: list_tournaments
      tags:
      - Tournaments
      summary: List the public tournaments, newest first
      description: List the public tournaments, newest first.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - registering
            - running
            - finished
            - cancelled
          - type: array
            items:
              type: string
              enum:
              - registering
              - running
              - finished
              - cancelled
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    post:
      operationId: create_tournament
      tags:
      - Tournaments
      summary: Create a tournament, with you as its organiser
      description: One whose entrants are all bots starts at once, unless registration is open, or `starts_at` or `uploads_only` is set.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
            example:
              name: Cup
              entrants:
              - bot:counter
              - bot:greedy
              matches_per_pairing: 2
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Location:
              schema:
                type: string
          links:
            add_entrants:
              operationId: add_entrants
              parameters:
                tournament_id: $response.body#/id
            cancel_tournament:
              operationId: cancel_tournament
              parameters:
                tournament_id: $response.body#/id
            delete_tournament:
              operationId: delete_tournament
              parameters:
                tournament_id: $response.body#/id
            enrol_roster:
              operationId: enrol_roster
              parameters:
                tournament_id: $response.body#/id
            erase_member_in_tournament:
              operationId: erase_member_in_tournament
              parameters:
                tournament_id: $response.body#/id
            export_standings:
              operationId: export_standings
              parameters:
                tournament_id: $response.body#/id
            export_tournament_plays:
              operationId: export_tournament_plays
              parameters:
                tournament_id: $response.body#/id
            export_tournament_replays:
              operationId: export_tournament_replays
              parameters:
                tournament_id: $response.body#/id
            export_tournament_results:
              operationId: export_tournament_results
              parameters:
                tournament_id: $response.body#/id
            get_crosstable:
              operationId: get_crosstable
              parameters:
                tournament_id: $response.body#/id
            get_entrant_report:
              operationId: get_entrant_report
              parameters:
                tournament_id: $response.body#/id
            get_presence:
              operationId: get_presence
              parameters:
                tournament_id: $response.body#/id
            get_tournament:
              operationId: get_tournament
              parameters:
                tournament_id: $response.body#/id
            get_tournament_events:
              operationId: get_tournament_events
              parameters:
                tournament_id: $response.body#/id
            hand_in:
              operationId: hand_in
              parameters:
                tournament_id: $response.body#/id
            hide_names_in_tournament:
              operationId: hide_names_in_tournament
              parameters:
                tournament_id: $response.body#/id
            join_tournament:
              operationId: join_tournament
              parameters:
                tournament_id: $response.body#/id
            list_entries:
              operationId: list_entries
              parameters:
                tournament_id: $response.body#/id
            list_opponents_in_tournament:
              operationId: list_opponents_in_tournament
              parameters:
                tournament_id: $response.body#/id
            list_rounds:
              operationId: list_rounds
              parameters:
                tournament_id: $response.body#/id
            list_tournament_matches:
              operationId: list_tournament_matches
              parameters:
                tournament_id: $response.body#/id
            make_links_in_tournament:
              operationId: make_links_in_tournament
              parameters:
                tournament_id: $response.body#/id
            move_student_in_tournament:
              operationId: move_student_in_tournament
              parameters:
                tournament_id: $response.body#/id
            name_assistants_in_tournament:
              operationId: name_assistants_in_tournament
              parameters:
                tournament_id: $response.body#/id
            pause_tournament:
              operationId: pause_tournament
              parameters:
                tournament_id: $response.body#/id
            rename_member_in_tournament:
              operationId: rename_member_in_tournament
              parameters:
                tournament_id: $response.body#/id
            replay_forfeits:
              operationId: replay_forfeits
              parameters:
                tournament_id: $response.body#/id
            reschedule_tournament:
              operationId: reschedule_tournament
              parameters:
                tournament_id: $response.body#/id
            resume_tournament:
              operationId: resume_tournament
              parameters:
                tournament_id: $response.body#/id
            start_tournament:
              operationId: start_tournament
              parameters:
                tournament_id: $response.body#/id
            take_back:
              operationId: take_back
              parameters:
                tournament_id: $response.body#/id
            upload_folder:
              operationId: upload_folder
              parameters:
                tournament_id: $response.body#/id
            withdraw_from_tournament:
              operationId: withdraw_from_tournament
              parameters:
                tournament_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `registration_closed`, `uploads_unavailable`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                uploads_unavailable:
                  $ref: '#/components/examples/uploads_unavailable'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/tournaments:
    get:
      operationId: list_own_tournaments
      tags:
      - Tournaments
      summary: List the tournaments that you organise, assist on, are in or are invited to
      description: List the tournaments that you organise, assist on, are in or are invited to.
      security:
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - registering
            - running
            - finished
            - cancelled
          - type: array
            items:
              type: string
              enum:
              - registering
              - running
              - finished
              - cancelled
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}:
    get:
      operationId: get_tournament
      tags:
      - Tournaments
      summary: Get a tournament's terms, progress and standings
      description: Get a tournament's terms, progress and standings.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    delete:
      operationId: delete_tournament
      tags:
      - Tournaments
      summary: Delete a tournament, with its labels and real names, and its matches between bots
      description: Delete a tournament, with its labels and real names, and its matches between bots.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: It is done.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/entrants:
    post:
      operationId: add_entrants
      tags:
      - Tournaments
      summary: Invite players who have accounts already or, in a tournament, enter bots too
      description: Invite players who have accounts already or, in a tournament, enter bots too.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoreEntrants'
            example:
              entrants:
              - me
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_full`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_full:
                  $ref: '#/components/examples/tournament_full'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/join:
    post:
      operationId: join_tournament
      tags:
      - Tournaments
      summary: Accept an invitation, or join an open tournament
      description: Accept an invitation, or join an open tournament.
      security:
      - token:
        - play
      - token:
        - bots
      - app:
        - play
      - app:
        - bots
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_invited`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_invited:
                  $ref: '#/components/examples/not_invited'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_full`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_full:
                  $ref: '#/components/examples/tournament_full'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/withdraw:
    post:
      operationId: withdraw_from_tournament
      tags:
      - Tournaments
      summary: Decline an invitation or leave. The organiser can remove anyone
      description: Decline an invitation or leave. The organiser can remove anyone.
      security:
      - token:
        - play
      - token:
        - bots
      - token:
        - organise
      - app:
        - play
      - app:
        - bots
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Withdrawal'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/assistants:
    post:
      operationId: name_assistants_in_tournament
      tags:
      - Tournaments
      summary: Say who the assistants are, in place of any earlier ones
      description: They see labels, real names, entries and sources. They can make links, hand in folders, and rename or erase members.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Assistants'
            example:
              assistants: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/teams:
    post:
      operationId: move_student_in_tournament
      tags:
      - Tournaments
      summary: Move a student from a roster to another team, as one of the staff
      description: Versions stay with the team that handed them in. A team that is left empty is withdrawn, and a student who was withdrawn is back.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TeamChoice'
            example:
              entrant: s1001
              team: Team 2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `registration_closed`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `tournament_full`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                tournament_full:
                  $ref: '#/components/examples/tournament_full'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/rename:
    post:
      operationId: rename_member_in_tournament
      tags:
      - Tournaments
      summary: Give a member another public name, as one of the staff
      description: A roster's account is renamed everywhere. Any other is renamed in this tournament alone.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMemberName'
            example:
              entrant: s1001
              name: Slapshot
      responses:
        '204':
          description: It is done.
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/hide-names:
    post:
      operationId: hide_names_in_tournament
      tags:
      - Tournaments
      summary: Make up a public name for everyone from a roster, and for late students too
      description: Make up a public name for everyone from a roster, and for late students too.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '204':
          description: It is done.
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/erase:
    post:
      operationId: erase_member_in_tournament
      tags:
      - Tournaments
      summary: Remove a member, with their label, real name and source, as one of the staff
      description: Results stay. An account that a roster opened is deleted, unless it is in use elsewhere.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemberChoice'
            example:
              entrant: s1001
      responses:
        '204':
          description: It is done.
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/roster:
    post:
      operationId: enrol_roster
      tags:
      - Tournaments
      summary: Open and enter an account for each student of a roster
      description: 'The body is CSV or a workbook, as a platform exports it. A label that was sent before keeps its account, so the roster is safe to send twice. With `Accept: text/csv` the reply is CSV, and holds only the `items`.'
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: label
        description: The heading or number of the column that tells the rows apart.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: The heading or number of the column of public names.
        schema:
          type: string
        required: false
      - in: query
        name: team
        description: That of the teams. Students with the same value share one entry.
        schema:
          type: string
        required: false
      - in: query
        name: anonymous
        description: Make up every public name, such as `Entrant 7`, in later lists too.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: encoding
        description: If it is neither Unicode nor `windows-1252`.
        schema:
          type: string
          enum:
          - utf-8
          - windows-1250
          - windows-1251
          - windows-1252
          - windows-1253
          - windows-1254
          - windows-1255
          - windows-1256
          - windows-1257
          - windows-1258
          - mac-roman
          - shift-jis
          - gb18030
          - big5
          - euc-kr
        required: false
      - in: query
        name: accounts_from
        description: An earlier contest of yours, whose labels keep their accounts. With an empty body, everyone from its rosters is entered.
        schema:
          type: string
        required: false
      - in: query
        name: preview
        description: Say what would be done, and do nothing.
        schema:
          type: boolean
          default: false
        required: false
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          text/csv:
            schema:
              type: string
            example: 'Student ID,Bot name

              s1001,Slapshot

              s1002,Hat Trick

              '
      responses:
        '201':
          description: An account a row.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Roster'
            text/csv:
              schema:
                type: string
        '200':
          description: A preview.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RosterPreview'
            text/csv:
              schema:
                type: string
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `registration_closed`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_full`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_full:
                  $ref: '#/components/examples/tournament_full'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`, `limit_reached`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/links:
    post:
      operationId: make_links_in_tournament
      tags:
      - Tournaments
      summary: Make a sign-in link for students from a roster, as one of the staff
      description: 'A link works once, within 14 days, and for as long as the token that made it does. The student''s feed tells of its use. With `Accept: text/csv` the reply is for a mail merge.'
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
            example: {}
      responses:
        '201':
          description: A student a row.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignInLinkPage'
            text/csv:
              schema:
                type: string
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/entries:
    post:
      operationId: hand_in
      tags:
      - Tournaments
      summary: Hand in a submission, for the server to play in your place
      description: 'This joins the tournament if need be, and lets its staff read the source. Do not wait for the check: an entry counts from when it is received. If it is rejected, your earlier one stands.'
      security:
      - token:
        - bots
      - app:
        - bots
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntry'
            example:
              submission: kq3m7xw2c5dnr4tb6yfa
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentEntry'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_invited`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_invited:
                  $ref: '#/components/examples/not_invited'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_full`, `tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_full:
                  $ref: '#/components/examples/tournament_full'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    get:
      operationId: list_entries
      tags:
      - Tournaments
      summary: List what the members have handed in
      description: The staff get every member, in one page. Anyone else gets only their own entry.
      security:
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentEntryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/folder:
    post:
      operationId: upload_folder
      tags:
      - Tournaments
      summary: Hand in a whole class's bots, as one of the staff
      description: The body is a zip of a folder. Each file, zip or subfolder in it becomes a submission of the member whose label is in its name. A `roster.csv` in it can give other names for the members. A bot that a member handed in is kept, unless you `replace` it. It is safe to send twice. The verdicts follow in the list of entries.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: preview
        description: Say whose each file is, and upload nothing.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: replace
        description: Replace the bots that members handed in themselves, too.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FolderReport'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `uploads_unavailable`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                uploads_unavailable:
                  $ref: '#/components/examples/uploads_unavailable'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_started`, `tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`, `limit_reached`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/matches:
    get:
      operationId: list_tournament_matches
      tags:
      - Tournaments
      summary: List the matches that have begun, by their numbers unless you `sort` them
      description: List the matches that have begun, by their numbers unless you `sort` them.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - playing
            - finished
          - type: array
            items:
              type: string
              enum:
              - playing
              - finished
        required: false
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContestMatchPage'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/crosstable:
    get:
      operationId: get_crosstable
      tags:
      - Tournaments
      summary: Get each entrant's results against each other
      description: Get each entrant's results against each other.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Crosstable'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/opponents:
    get:
      operationId: list_opponents_in_tournament
      tags:
      - Tournaments
      summary: List one entrant's record against each opponent, in the order of the standings
      description: List one entrant's record against each opponent, in the order of the standings.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        schema:
          type: string
        required: true
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeadToHeadPage'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/events:
    get:
      operationId: get_tournament_events
      tags:
      - Tournaments
      summary: Get a tournament's events, wait for them, or stream them
      description: 'With `Accept: text/event-stream` these are server-sent events, as for a match.'
      security:
      - {}
      - token: []
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: wait
        description: Seconds to wait if there is nothing yet. The server waits 60 at most.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: after
        description: Give the events after this version.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      - name: Last-Event-ID
        in: header
        description: For a stream, the version to resume after. It outranks `after`.
        schema:
          type: string
      responses:
        '200':
          description: The events.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TournamentEvents'
            text/event-stream:
              schema:
                type: string
        '204':
          description: 'For a stream: the tournament is over, and you have had its last event.'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/results.csv:
    get:
      operationId: export_tournament_results
      tags:
      - Tournaments
      summary: Download the finished matches as a spreadsheet. The staff's copy has the labels
      description: Download the finished matches as a spreadsheet. The staff's copy has the labels.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: after
        description: Begin after the match with this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A header, then one match a row.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/replays.ndjson:
    get:
      operationId: export_tournament_replays
      tags:
      - Tournaments
      summary: Download the replays, by their numbers
      description: 'Each line is a replay file with three more fields: `number`, `match` and `labels`. The last is `{"end": true, "count": N}`. If that is missing, ask again `after` the last whole line''s `number`. While play goes on, the lines stop at the first match that is not finished, or whose mirrored match is not.'
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: end
        description: False leaves out the closing line, which a table would take for a row.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: after
        description: Begin after the match with this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: One replay a line, then the end line.
          content:
            application/x-ndjson:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/plays.csv:
    get:
      operationId: export_tournament_plays
      tags:
      - Tournaments
      summary: Download every card that was played in a tournament
      description: It covers the same matches as `replays.ndjson`, in the same order.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: after
        description: Begin after the match with this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A header, then one card a row. The columns are match, number, pair, ruleset, version, period, seat, team, entrant, name, card, call, home_goals, away_goals, time_ms, fault, stand_in.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/reschedule:
    post:
      operationId: reschedule_tournament
      tags:
      - Tournaments
      summary: Set, move or clear the time at which a tournament starts by itself
      description: Set, move or clear the time at which a tournament starts by itself.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewStart'
            example:
              starts_at: '2036-03-01T19:30:00Z'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_started`, `tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/presence:
    get:
      operationId: get_presence
      tags:
      - Tournaments
      summary: See which entrants are connected. Only the staff may
      description: See which entrants are connected. Only the staff may.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Presence'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/start:
    post:
      operationId: start_tournament
      tags:
      - Tournaments
      summary: Start a tournament. Invitations that were not accepted lapse
      description: If a bot that was handed in is still being checked, `starts_at` is set to now, and the status stays `registering` until the verdict.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`too_few_entrants`, `tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_few_entrants:
                  $ref: '#/components/examples/too_few_entrants'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/pause:
    post:
      operationId: pause_tournament
      tags:
      - Tournaments
      summary: Begin no more matches for now. Those under way are played out
      description: Begin no more matches for now. Those under way are played out.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_not_started`, `tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_not_started:
                  $ref: '#/components/examples/tournament_not_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/resume:
    post:
      operationId: resume_tournament
      tags:
      - Tournaments
      summary: End a pause
      description: End a pause.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_not_started`, `tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_not_started:
                  $ref: '#/components/examples/tournament_not_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/cancel:
    post:
      operationId: cancel_tournament
      tags:
      - Tournaments
      summary: End a tournament for good. Matches under way are abandoned, and the results remain
      description: End a tournament for good. Matches under way are abandoned, and the results remain.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_over`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/replay-forfeits:
    post:
      operationId: replay_forfeits
      tags:
      - Tournaments
      summary: Have forfeited matches played again
      description: They get new deals, and each waits until both sides are connected. A finished tournament runs again until they are over. In a knockout, later ties that a changed result undoes are annulled and drawn again.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ForfeitChoice'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`tournament_not_started`, `tournament_over`, `not_an_entrant`, `no_forfeits`, `final_is_fixed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                tournament_not_started:
                  $ref: '#/components/examples/tournament_not_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                no_forfeits:
                  $ref: '#/components/examples/no_forfeits'
                final_is_fixed:
                  $ref: '#/components/examples/final_is_fixed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/entries/{entrant}:
    delete:
      operationId: take_back
      tags:
      - Tournaments
      summary: Take back all that a member has handed in. They stay entered
      description: The entrant is `me` or, for the staff, any `player:ID` or a roster's label.
      security:
      - token:
        - bots
      - token:
        - organise
      - app:
        - bots
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The member has nothing handed in.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `tournament_started`, `tournament_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                tournament_started:
                  $ref: '#/components/examples/tournament_started'
                tournament_over:
                  $ref: '#/components/examples/tournament_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/rounds:
    get:
      operationId: list_rounds
      tags:
      - Tournaments
      summary: List the rounds so far, with their pairings. For a knockout this is the bracket
      description: List the rounds so far, with their pairings. For a knockout this is the bracket.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoundPage'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/entrants/{entrant}/report:
    get:
      operationId: get_entrant_report
      tags:
      - Tournaments
      summary: List an entrant's faults and response times, match by match
      description: The entrant is `player:ID`, `bot:NAME` or `me`. Times are by the server's clock, from the start of the turn until the move was accepted.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      - name: entrant
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConductPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/tournaments/{tournament_id}/standings.csv:
    get:
      operationId: export_standings
      tags:
      - Tournaments
      summary: Download the standings as a spreadsheet. The staff's copy has the roster's labels
      description: Download the standings as a spreadsheet. The staff's copy has the roster's labels.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: tournament_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: A header, then one entrant a row.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders:
    get:
      operationId: list_public_ladders
      tags:
      - Ladders
      summary: List the public ladders, newest first
      description: List the public ladders, newest first.
      security:
      - {}
      - token: []
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - open
            - closing
            - closed
          - type: array
            items:
              type: string
              enum:
              - open
              - closing
              - closed
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    post:
      operationId: create_ladder
      tags:
      - Ladders
      summary: Create a ladder, with you as its organiser
      description: Create a ladder, with you as its organiser.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLadder'
            example:
              name: Bots 101
              registration: open
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
          headers:
            Location:
              schema:
                type: string
          links:
            close_ladder:
              operationId: close_ladder
              parameters:
                ladder_id: $response.body#/id
            delete_ladder:
              operationId: delete_ladder
              parameters:
                ladder_id: $response.body#/id
            enrol_ladder_roster:
              operationId: enrol_ladder_roster
              parameters:
                ladder_id: $response.body#/id
            enter_ladder:
              operationId: enter_ladder
              parameters:
                ladder_id: $response.body#/id
            erase_member_in_ladder:
              operationId: erase_member_in_ladder
              parameters:
                ladder_id: $response.body#/id
            export_grades:
              operationId: export_grades
              parameters:
                ladder_id: $response.body#/id
            export_ladder_plays:
              operationId: export_ladder_plays
              parameters:
                ladder_id: $response.body#/id
            export_ladder_replays:
              operationId: export_ladder_replays
              parameters:
                ladder_id: $response.body#/id
            export_ladder_results:
              operationId: export_ladder_results
              parameters:
                ladder_id: $response.body#/id
            export_sources:
              operationId: export_sources
              parameters:
                ladder_id: $response.body#/id
            extend_deadline:
              operationId: extend_deadline
              parameters:
                ladder_id: $response.body#/id
            get_ladder:
              operationId: get_ladder
              parameters:
                ladder_id: $response.body#/id
            get_ladder_crosstable:
              operationId: get_ladder_crosstable
              parameters:
                ladder_id: $response.body#/id
            get_ladder_events:
              operationId: get_ladder_events
              parameters:
                ladder_id: $response.body#/id
            hide_names_in_ladder:
              operationId: hide_names_in_ladder
              parameters:
                ladder_id: $response.body#/id
            invite_to_ladder:
              operationId: invite_to_ladder
              parameters:
                ladder_id: $response.body#/id
            join_ladder:
              operationId: join_ladder
              parameters:
                ladder_id: $response.body#/id
            list_ladder_entries:
              operationId: list_ladder_entries
              parameters:
                ladder_id: $response.body#/id
            list_ladder_matches:
              operationId: list_ladder_matches
              parameters:
                ladder_id: $response.body#/id
            list_losses:
              operationId: list_losses
              parameters:
                ladder_id: $response.body#/id
            list_opponents_in_ladder:
              operationId: list_opponents_in_ladder
              parameters:
                ladder_id: $response.body#/id
            list_same_play:
              operationId: list_same_play
              parameters:
                ladder_id: $response.body#/id
            list_versions:
              operationId: list_versions
              parameters:
                ladder_id: $response.body#/id
            make_links_in_ladder:
              operationId: make_links_in_ladder
              parameters:
                ladder_id: $response.body#/id
            move_student_in_ladder:
              operationId: move_student_in_ladder
              parameters:
                ladder_id: $response.body#/id
            name_assistants:
              operationId: name_assistants
              parameters:
                ladder_id: $response.body#/id
            rename_member_in_ladder:
              operationId: rename_member_in_ladder
              parameters:
                ladder_id: $response.body#/id
            reschedule_ladder:
              operationId: reschedule_ladder
              parameters:
                ladder_id: $response.body#/id
            size_final:
              operationId: size_final
              parameters:
                ladder_id: $response.body#/id
            upload_folder_in_ladder:
              operationId: upload_folder_in_ladder
              parameters:
                ladder_id: $response.body#/id
            withdraw_from_ladder:
              operationId: withdraw_from_ladder
              parameters:
                ladder_id: $response.body#/id
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `registration_closed`, `uploads_unavailable`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                uploads_unavailable:
                  $ref: '#/components/examples/uploads_unavailable'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '409':
          description: '`ladder_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_full:
                  $ref: '#/components/examples/ladder_full'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/ladders:
    get:
      operationId: list_my_ladders
      tags:
      - Ladders
      summary: List the ladders that you organise, assist on, are in or are invited to
      description: List the ladders that you organise, assist on, are in or are invited to.
      security:
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - open
            - closing
            - closed
          - type: array
            items:
              type: string
              enum:
              - open
              - closing
              - closed
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}:
    get:
      operationId: get_ladder
      tags:
      - Ladders
      summary: Get a ladder's terms, progress and standings
      description: Get a ladder's terms, progress and standings.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    delete:
      operationId: delete_ladder
      tags:
      - Ladders
      summary: Delete a ladder, with its labels and real names, and its matches between bots
      description: Delete a ladder, with its labels and real names, and its matches between bots.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: It is done.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/entrants:
    post:
      operationId: invite_to_ladder
      tags:
      - Ladders
      summary: Invite players who have accounts already or, in a tournament, enter bots too
      description: Invite players who have accounts already or, in a tournament, enter bots too.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LadderInvitations'
            example:
              entrants:
              - me
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_full`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_full:
                  $ref: '#/components/examples/ladder_full'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/join:
    post:
      operationId: join_ladder
      tags:
      - Ladders
      summary: Accept an invitation, or join an open ladder
      description: Accept an invitation, or join an open ladder.
      security:
      - token:
        - play
      - token:
        - bots
      - app:
        - play
      - app:
        - bots
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_invited`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_invited:
                  $ref: '#/components/examples/not_invited'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_full`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_full:
                  $ref: '#/components/examples/ladder_full'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/withdraw:
    post:
      operationId: withdraw_from_ladder
      tags:
      - Ladders
      summary: Decline an invitation or leave. The organiser can remove anyone
      description: Decline an invitation or leave. The organiser can remove anyone.
      security:
      - token:
        - play
      - token:
        - bots
      - token:
        - organise
      - app:
        - play
      - app:
        - bots
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Withdrawal'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/assistants:
    post:
      operationId: name_assistants
      tags:
      - Ladders
      summary: Say who the assistants are, in place of any earlier ones
      description: They see labels, real names, entries and sources. They can make links, hand in folders, and rename or erase members.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Assistants'
            example:
              assistants: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/teams:
    post:
      operationId: move_student_in_ladder
      tags:
      - Ladders
      summary: Move a student from a roster to another team, as one of the staff
      description: Versions stay with the team that handed them in. A team that is left empty is withdrawn, and a student who was withdrawn is back.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TeamChoice'
            example:
              entrant: s1001
              team: Team 2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `registration_closed`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `ladder_full`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                ladder_full:
                  $ref: '#/components/examples/ladder_full'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/rename:
    post:
      operationId: rename_member_in_ladder
      tags:
      - Ladders
      summary: Give a member another public name, as one of the staff
      description: A roster's account is renamed everywhere. Any other is renamed in this ladder alone.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMemberName'
            example:
              entrant: s1001
              name: Slapshot
      responses:
        '204':
          description: It is done.
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/hide-names:
    post:
      operationId: hide_names_in_ladder
      tags:
      - Ladders
      summary: Make up a public name for everyone from a roster, and for late students too
      description: Make up a public name for everyone from a roster, and for late students too.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '204':
          description: It is done.
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/erase:
    post:
      operationId: erase_member_in_ladder
      tags:
      - Ladders
      summary: Remove a member, with their label, real name and source, as one of the staff
      description: Results stay. An account that a roster opened is deleted, unless it is in use elsewhere.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MemberChoice'
            example:
              entrant: s1001
      responses:
        '204':
          description: It is done.
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/roster:
    post:
      operationId: enrol_ladder_roster
      tags:
      - Ladders
      summary: Open and enter an account for each student of a roster
      description: 'The body is CSV or a workbook, as a platform exports it. A label that was sent before keeps its account, so the roster is safe to send twice. With `Accept: text/csv` the reply is CSV, and holds only the `items`.'
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: label
        description: The heading or number of the column that tells the rows apart.
        schema:
          type: string
        required: false
      - in: query
        name: name
        description: The heading or number of the column of public names.
        schema:
          type: string
        required: false
      - in: query
        name: team
        description: That of the teams. Students with the same value share one entry.
        schema:
          type: string
        required: false
      - in: query
        name: anonymous
        description: Make up every public name, such as `Entrant 7`, in later lists too.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: encoding
        description: If it is neither Unicode nor `windows-1252`.
        schema:
          type: string
          enum:
          - utf-8
          - windows-1250
          - windows-1251
          - windows-1252
          - windows-1253
          - windows-1254
          - windows-1255
          - windows-1256
          - windows-1257
          - windows-1258
          - mac-roman
          - shift-jis
          - gb18030
          - big5
          - euc-kr
        required: false
      - in: query
        name: accounts_from
        description: An earlier contest of yours, whose labels keep their accounts. With an empty body, everyone from its rosters is entered.
        schema:
          type: string
        required: false
      - in: query
        name: preview
        description: Say what would be done, and do nothing.
        schema:
          type: boolean
          default: false
        required: false
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          text/csv:
            schema:
              type: string
            example: 'Student ID,Bot name

              s1001,Slapshot

              s1002,Hat Trick

              '
      responses:
        '201':
          description: An account a row.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Roster'
            text/csv:
              schema:
                type: string
        '200':
          description: A preview.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RosterPreview'
            text/csv:
              schema:
                type: string
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `registration_closed`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                registration_closed:
                  $ref: '#/components/examples/registration_closed'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_full`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_full:
                  $ref: '#/components/examples/ladder_full'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`, `limit_reached`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/links:
    post:
      operationId: make_links_in_ladder
      tags:
      - Ladders
      summary: Make a sign-in link for students from a roster, as one of the staff
      description: 'A link works once, within 14 days, and for as long as the token that made it does. The student''s feed tells of its use. With `Accept: text/csv` the reply is for a mail merge.'
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LinkRequest'
            example: {}
      responses:
        '201':
          description: A student a row.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignInLinkPage'
            text/csv:
              schema:
                type: string
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/entries:
    post:
      operationId: enter_ladder
      tags:
      - Ladders
      summary: Hand in a submission, for the server to play in your place
      description: 'This joins the ladder if need be, and lets its staff read the source. Do not wait for the check: an entry counts from when it is received. If it is rejected, your earlier one stands.'
      security:
      - token:
        - bots
      - app:
        - bots
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewEntry'
            example:
              submission: kq3m7xw2c5dnr4tb6yfa
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderEntry'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_invited`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_invited:
                  $ref: '#/components/examples/not_invited'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_full`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_full:
                  $ref: '#/components/examples/ladder_full'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    get:
      operationId: list_ladder_entries
      tags:
      - Ladders
      summary: List what the members have handed in
      description: The staff get every member, in one page. Anyone else gets only their own entry.
      security:
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderEntryPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/folder:
    post:
      operationId: upload_folder_in_ladder
      tags:
      - Ladders
      summary: Hand in a whole class's bots, as one of the staff
      description: The body is a zip of a folder. Each file, zip or subfolder in it becomes a submission of the member whose label is in its name. A `roster.csv` in it can give other names for the members. A bot that a member handed in is kept, unless you `replace` it. It is safe to send twice. The verdicts follow in the list of entries.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: preview
        description: Say whose each file is, and upload nothing.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: replace
        description: Replace the bots that members handed in themselves, too.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderFolderReport'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `uploads_unavailable`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                uploads_unavailable:
                  $ref: '#/components/examples/uploads_unavailable'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`, `limit_reached`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/matches:
    get:
      operationId: list_ladder_matches
      tags:
      - Ladders
      summary: List the matches that have begun, by their numbers unless you `sort` them
      description: List the matches that have begun, by their numbers unless you `sort` them.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: sort
        description: With `margin` or `comeback` the largest is first, of those that have one.
        schema:
          type: string
          enum:
          - newest
          - margin
          - comeback
        required: false
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: status
        description: Any of these. Separate them with commas, or repeat the parameter.
        schema:
          anyOf:
          - type: string
            enum:
            - playing
            - finished
          - type: array
            items:
              type: string
              enum:
              - playing
              - finished
        required: false
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ContestMatchPage'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/crosstable:
    get:
      operationId: get_ladder_crosstable
      tags:
      - Ladders
      summary: Get each entrant's results against each other
      description: Get each entrant's results against each other.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Crosstable'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/opponents:
    get:
      operationId: list_opponents_in_ladder
      tags:
      - Ladders
      summary: List one entrant's record against each opponent, in the order of the standings
      description: List one entrant's record against each opponent, in the order of the standings.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        schema:
          type: string
        required: true
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HeadToHeadPage'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/events:
    get:
      operationId: get_ladder_events
      tags:
      - Ladders
      summary: Get a ladder's events, wait for them, or stream them
      description: 'With `Accept: text/event-stream` these are server-sent events, as for a match.'
      security:
      - {}
      - token: []
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: wait
        description: Seconds to wait if there is nothing yet. The server waits 60 at most.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      - in: query
        name: after
        description: Give the events after this version.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      - name: Last-Event-ID
        in: header
        description: For a stream, the version to resume after. It outranks `after`.
        schema:
          type: string
      responses:
        '200':
          description: The events.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderEvents'
            text/event-stream:
              schema:
                type: string
        '204':
          description: 'For a stream: the ladder is over, and you have had its last event.'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/results.csv:
    get:
      operationId: export_ladder_results
      tags:
      - Ladders
      summary: Download the finished matches as a spreadsheet. The staff's copy has the labels
      description: Download the finished matches as a spreadsheet. The staff's copy has the labels.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: after
        description: Begin after the match with this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A header, then one match a row.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/replays.ndjson:
    get:
      operationId: export_ladder_replays
      tags:
      - Ladders
      summary: Download the replays, by their numbers
      description: 'Each line is a replay file with three more fields: `number`, `match` and `labels`. The last is `{"end": true, "count": N}`. If that is missing, ask again `after` the last whole line''s `number`. While play goes on, the lines stop at the first match that is not finished, or whose mirrored match is not.'
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: end
        description: False leaves out the closing line, which a table would take for a row.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: after
        description: Begin after the match with this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: One replay a line, then the end line.
          content:
            application/x-ndjson:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/plays.csv:
    get:
      operationId: export_ladder_plays
      tags:
      - Ladders
      summary: Download every card that was played in a ladder
      description: It covers the same matches as `replays.ndjson`, in the same order.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: Only this one's matches. A name in the standings will do. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: opponent
        description: Only matches against this one. `me`, an entrant such as `player:ID` or, for the staff, a roster's label.
        schema:
          type: string
        required: false
      - in: query
        name: result
        description: That of `entrant`, or else of whoever's list it is.
        schema:
          type: string
          enum:
          - win
          - draw
          - loss
          - left
        required: false
      - in: query
        name: min_margin
        description: Only results with at least this many goals between them.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483647
        required: false
      - in: query
        name: highlight
        description: A `comeback` is won from 3 or more goals behind, `overtime` has a fourth period, a `rumble` has a card with that call, and a `shutout` is won without a goal against.
        schema:
          type: string
          enum:
          - comeback
          - overtime
          - rumble
          - shutout
        required: false
      - in: query
        name: ruleset
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: since
        description: Only matches from this time or date on.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: until
        description: Only matches before this time or date.
        schema:
          type: string
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        required: false
      - in: query
        name: round
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: after
        description: Begin after the match with this number.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
        allowEmptyValue: true
      responses:
        '200':
          description: A header, then one card a row. The columns are match, number, pair, ruleset, version, period, seat, team, entrant, name, card, call, home_goals, away_goals, time_ms, fault, stand_in.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/reschedule:
    post:
      operationId: reschedule_ladder
      tags:
      - Ladders
      summary: Set, move or clear the time at which a ladder closes by itself
      description: Set, move or clear the time at which a ladder closes by itself.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewClose'
            example:
              closes_at: '2036-03-01T19:30:00Z'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/final-size:
    post:
      operationId: size_final
      tags:
      - Ladders
      summary: Choose how much is played at the close. The reply's `estimate` says what that buys
      description: Choose how much is played at the close. The reply's `estimate` says what that buys.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FinalSize'
            example:
              final_matches: 200
              baseline_pairs: 50
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/extensions:
    post:
      operationId: extend_deadline
      tags:
      - Ladders
      summary: Give one member longer, as the organiser or an assistant. The final waits for them
      description: Give one member longer, as the organiser or an assistant. The final waits for them.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Extension'
            example:
              entrant: me
              until: '2036-03-01T19:30:00Z'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`, `ladder_closed`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
                ladder_closed:
                  $ref: '#/components/examples/ladder_closed'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/close:
    post:
      operationId: close_ladder
      tags:
      - Ladders
      summary: Close a ladder now
      description: The final begins at once, unless an extension is running or an entry is still being checked.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - name: Idempotency-Key
        in: header
        description: Any text that is new for each request, such as a UUID. For 24 hours, the same request with the same key gets the first answer and changes nothing.
        schema:
          type: string
          maxLength: 255
          pattern: ^[ "]*[!#-~][ -~]*$
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ladder'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`, `idempotency_key_reused`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
                idempotency_key_reused:
                  $ref: '#/components/examples/idempotency_key_reused'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/versions:
    get:
      operationId: list_versions
      tags:
      - Ladders
      summary: List all of your versions and how they rated, latest first
      description: List all of your versions and how they rated, latest first.
      security:
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: entrant
        description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        schema:
          type: string
          default: me
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderVersionPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/losses:
    get:
      operationId: list_losses
      tags:
      - Ladders
      summary: List the matches that one of your versions lost, as `matches?result=loss` finds them
      description: List the matches that one of your versions lost, as `matches?result=loss` finds them.
      security:
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: entrant
        description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        schema:
          type: string
          default: me
        required: false
      - in: query
        name: submission
        description: Which version. The default is the current one.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderLossPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`not_an_entrant`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_an_entrant:
                  $ref: '#/components/examples/not_an_entrant'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/players/{player_id}/ratings:
    get:
      operationId: list_ratings
      tags:
      - Ladders
      summary: List how a player's versions rated, latest first
      description: It covers the player's latest 20 ladders, of those that are public or that you are in.
      security:
      - {}
      - token:
        - read
      - token:
        - organise
      - app:
        - read
      - app:
        - organise
      parameters:
      - name: player_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LadderRatingPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/same-play:
    get:
      operationId: list_same_play
      tags:
      - Ladders
      summary: List the entries that played alike, as the organiser or an assistant
      description: The list is empty until everything after the close is played.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SamePlayPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/grades.csv:
    get:
      operationId: export_grades
      tags:
      - Ladders
      summary: Download the results for grading, as the organiser or an assistant
      description: Download the results for grading, as the organiser or an assistant.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: columns
        description: Headings, with commas between. The file then has only these and the roster's own columns, and only the roster's students, to be imported into a course platform.
        schema:
          type: string
        required: false
      responses:
        '200':
          description: A row for each student.
          content:
            text/csv:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/ladders/{ladder_id}/sources.zip:
    get:
      operationId: export_sources
      tags:
      - Ladders
      summary: Download every member's current version, as the organiser or an assistant
      description: Download every member's current version, as the organiser or an assistant.
      security:
      - token:
        - organise
      - app:
        - organise
      parameters:
      - name: ladder_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: A file for each member with a version.
          content:
            application/octet-stream:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_organiser`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_organiser:
                  $ref: '#/components/examples/not_the_organiser'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/me/submissions:
    post:
      operationId: upload_submission
      tags:
      - Submissions
      summary: Upload a bot
      description: 'The body is the file: Python, a notebook, JavaScript, TypeScript, a WASI module, or a zip or a tar that holds one. Its content decides which. It is `checking` for a few seconds, and then `accepted` or `rejected`. The same file is the same submission, so it is safe to send twice.'
      security:
      - token:
        - bots
      - app:
        - bots
      parameters:
      - in: query
        name: name
        description: What matches call it. The default is its file's name, or made from yours.
        schema:
          type: string
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        required: false
      - in: query
        name: filename
        description: Its file's name, unless a form gives that.
        schema:
          type: string
        required: false
      - in: query
        name: note
        description: A line for yourself, such as what has changed.
        schema:
          type: string
          maxLength: 500
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]*$
        required: false
      - in: query
        name: ruleset
        description: The one game to check it for. Or else all.
        schema:
          type: string
          enum:
          - classic
          - pub
        required: false
      - in: query
        name: move_fuel
        description: To check it with a tournament's larger budget.
        schema:
          type: integer
          minimum: 1000000
          maximum: 25000000000
        required: false
      - in: query
        name: memory_mb
        description: The same, for memory.
        schema:
          type: integer
          minimum: 32
          maximum: 512
        required: false
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
            example: "from cardhockey.bots import Bot\n\n\nclass First(Bot):\n    def choose(self, view, rng):\n        return view.legal_moves[0]\n"
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
          headers:
            Location:
              schema:
                type: string
          links:
            change_submission:
              operationId: change_submission
              parameters:
                submission_id: $response.body#/id
            delete_submission:
              operationId: delete_submission
              parameters:
                submission_id: $response.body#/id
            get_bot_statistics:
              operationId: get_bot_statistics
              parameters:
                submission_id: $response.body#/id
            get_submission:
              operationId: get_submission
              parameters:
                submission_id: $response.body#/id
            get_submission_source:
              operationId: get_submission_source
              parameters:
                submission_id: $response.body#/id
            list_bot_matches:
              operationId: list_bot_matches
              parameters:
                submission_id: $response.body#/id
            list_bot_opponents:
              operationId: list_bot_opponents
              parameters:
                submission_id: $response.body#/id
        '200':
          description: You had uploaded this file before.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`uploads_unavailable`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                uploads_unavailable:
                  $ref: '#/components/examples/uploads_unavailable'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '409':
          description: '`storage_full`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                storage_full:
                  $ref: '#/components/examples/storage_full'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`, `limit_reached`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    get:
      operationId: list_my_submissions
      tags:
      - Submissions
      summary: List your submissions, newest first
      description: List your submissions, newest first.
      security:
      - token:
        - read
      - token:
        - bots
      - app:
        - read
      - app:
        - bots
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubmissionPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/submissions:
    get:
      operationId: list_public_submissions
      tags:
      - Submissions
      summary: List the submissions that anyone may enter, newest first
      description: List the submissions that anyone may enter, newest first.
      security:
      - {}
      - token:
        - bots
      - app:
        - bots
      parameters:
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
        required: false
        allowEmptyValue: true
      - in: query
        name: limit
        description: The most items wanted. A page has at most 200.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubmissionPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/submissions/{submission_id}:
    get:
      operationId: get_submission
      tags:
      - Submissions
      summary: Get a submission, with its report if it is yours or your team's
      description: With `wait`, the answer waits for as long as it is `checking`.
      security:
      - {}
      - token:
        - bots
      - app:
        - bots
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      - in: query
        name: wait
        description: Seconds to wait if there is nothing yet. The server waits 60 at most.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`limit_reached`, `rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                limit_reached:
                  $ref: '#/components/examples/limit_reached'
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    patch:
      operationId: change_submission
      tags:
      - Submissions
      summary: Rename a submission, change its note, or make it public or private
      description: Anyone may enter a public one. Its source, note, report and logs stay yours alone.
      security:
      - token:
        - bots
      - app:
        - bots
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SubmissionChange'
            example:
              public: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Submission'
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_owner`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_owner:
                  $ref: '#/components/examples/not_the_owner'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
    delete:
      operationId: delete_submission
      tags:
      - Submissions
      summary: Delete a submission, to free your storage
      description: The matches that it played keep its name.
      security:
      - token:
        - bots
      - app:
        - bots
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '204':
          description: It is deleted.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_owner`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_owner:
                  $ref: '#/components/examples/not_the_owner'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '409':
          description: '`submission_in_use`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                submission_in_use:
                  $ref: '#/components/examples/submission_in_use'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/submissions/{submission_id}/source:
    get:
      operationId: get_submission_source
      tags:
      - Submissions
      summary: Download a submission's file
      description: It is for its owner and their team, and for the staff of a contest to which it was handed in, until they erase that member or delete the contest.
      security:
      - token:
        - bots
      - token:
        - organise
      - app:
        - bots
      - app:
        - organise
      parameters:
      - name: submission_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The file, as it was uploaded.
          content:
            application/octet-stream:
              schema:
                type: string
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`not_the_owner`, `account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_the_owner:
                  $ref: '#/components/examples/not_the_owner'
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/matches/{match_id}/logs:
    get:
      operationId: get_logs
      tags:
      - Submissions
      summary: Get what your own or your team's uploaded bots printed in a match, with their faults
      description: It waits until the match has ended, and its mirrored twin if it has one. A seat with nothing to show is left out.
      security:
      - token:
        - bots
      - app:
        - bots
      parameters:
      - name: match_id
        in: path
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeatLogPage'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`, `insufficient_scope`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
                insufficient_scope:
                  $ref: '#/components/examples/insufficient_scope'
        '404':
          description: '`not_found`, `match_expired`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                not_found:
                  $ref: '#/components/examples/not_found'
                match_expired:
                  $ref: '#/components/examples/match_expired'
        '409':
          description: '`match_not_over`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                match_not_over:
                  $ref: '#/components/examples/match_not_over'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/catalog:
    get:
      operationId: get_catalog
      tags:
      - Service
      summary: List what there is to choose from
      description: List what there is to choose from.
      security:
      - {}
      - token: []
      parameters:
      - name: If-None-Match
        in: header
        description: An ETag that you hold. If it is current, the answer is 304.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalog'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: It is unchanged.
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/server:
    get:
      operationId: get_server
      tags:
      - Service
      summary: Get what a client needs to know of how this server is set up
      description: Get what a client needs to know of how this server is set up.
      security:
      - {}
      - token: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Server'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /healthz:
    get:
      operationId: check_health
      tags:
      - Service
      summary: Check that this process lives
      description: Check that this process lives.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /readyz:
    get:
      operationId: check_readiness
      tags:
      - Service
      summary: Check that Redis answers and a worker is alive
      description: Check that Redis answers and a worker is alive.
      security: []
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
  /v1/qr:
    post:
      operationId: draw_qr_code
      tags:
      - Service
      summary: Draw a QR code, such as for an invitation
      description: The text is in the body, and so stays out of logs, because it may hold a token.
      security:
      - {}
      - token: []
      parameters: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QrRequest'
            example:
              text: https://example.org
      responses:
        '200':
          description: The code.
          content:
            image/svg+xml:
              schema:
                type: string
        '400':
          description: '`unreadable`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unreadable:
                  $ref: '#/components/examples/unreadable'
        '401':
          description: '`unauthorized`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unauthorized:
                  $ref: '#/components/examples/unauthorized'
        '403':
          description: '`account_suspended`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                account_suspended:
                  $ref: '#/components/examples/account_suspended'
        '413':
          description: '`too_large`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                too_large:
                  $ref: '#/components/examples/too_large'
        '422':
          description: '`invalid`'
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                invalid:
                  $ref: '#/components/examples/invalid'
        '429':
          description: '`rate_limited`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                rate_limited:
                  $ref: '#/components/examples/rate_limited'
        '503':
          description: '`unavailable`'
          headers:
            Retry-After:
              description: Seconds to wait.
              schema:
                type: integer
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              examples:
                unavailable:
                  $ref: '#/components/examples/unavailable'
        '414':
          $ref: '#/components/responses/UrlTooLong'
        '431':
          $ref: '#/components/responses/HeadersTooLarge'
openapi: 3.1.0
components:
  schemas:
    Absence:
      type: object
      properties:
        bot_seconds:
          type: number
          description: How long they must be gone for a bot to come in.
        end_seconds:
          type: number
          description: How long they must be gone for the match to end.
        player:
          type:
          - string
          - 'null'
          description: The id of the player to move or, before the start, of the creator.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: The seat to move. Null before the start.
        may_send_bot:
          type: boolean
          description: By `hand-over`, or before the start by `fill`.
        may_end:
          type: boolean
          description: By `abandon`, or before the start by `cancel`.
      required:
      - bot_seconds
      - end_seconds
      - may_end
      - may_send_bot
      - player
      - seat
      description: Whom the table is waiting for, and what the caller may do about it now.
    AcceptedMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - accepted
        id:
          type:
          - string
          - number
          - 'null'
          maxLength: 128
          description: That of your message.
        match_id:
          type: string
          description: For a move.
        version:
          type: integer
          description: For a move, the version just after it.
        cursor:
          type: string
          description: For a ping, how far your notices have come.
      required:
      - id
      - type
      description: Your message was carried out. A move is stored by now.
    Analysis:
      type: object
      properties:
        plays:
          type: array
          items:
            $ref: '#/components/schemas/PlayAnalysis'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatAnalysis'
        margin:
          $ref: '#/components/schemas/Margin'
        chances:
          type: array
          items:
            $ref: '#/components/schemas/Chance'
        summary:
          type: string
      required:
      - chances
      - margin
      - plays
      - seats
      - summary
      description: The goals that each card lost against the best one, and how much of the result was luck.
    AppRequest:
      type: object
      properties:
        app:
          type: string
          description: The origin that would get the token.
        permissions:
          type: array
          items:
            $ref: '#/components/schemas/Permission'
      required:
      - app
      - permissions
    Assistants:
      type: object
      properties:
        assistants:
          type: array
          maxItems: 50
          items:
            type: string
            description: '`player:ID` or `@HANDLE`.'
            pattern: ^(me|(bot|player):[A-Za-z0-9_.-]{1,64}|@[A-Za-z0-9_.-]{1,64})$
      required:
      - assistants
      additionalProperties: false
    AssistantsNamed:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - assistants_named
        players:
          type: array
          items:
            type: string
      required:
      - at
      - players
      - type
      - version
      description: These players are the assistants, in place of any earlier ones.
    Attempt:
      type: object
      properties:
        url:
          type: string
          description: Where to send the browser.
        attempt:
          type: string
          description: A secret to keep in that browser. It works once, within 15 minutes.
      required:
      - attempt
      - url
    BaselineScore:
      type: object
      properties:
        baseline:
          type: string
        name:
          type: string
        score:
          type:
          - number
          - 'null'
        low:
          type:
          - number
          - 'null'
        high:
          type:
          - number
          - 'null'
        matches:
          type: integer
      required:
      - baseline
      - high
      - low
      - matches
      - name
      - score
      description: A version's share of the points on the ladder, from 0 to 1, with its 95% interval.
    Board:
      oneOf:
      - $ref: '#/components/schemas/ClassicBoard'
      - $ref: '#/components/schemas/PubBoard'
      discriminator:
        propertyName: ruleset
        mapping:
          classic: '#/components/schemas/ClassicBoard'
          pub: '#/components/schemas/PubBoard'
    BotTakenBack:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - bot_taken_back
      required:
      - at
      - type
      - version
      description: A bot that was handed in was taken back.
    BotsHandedIn:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - bots_handed_in
      required:
      - at
      - type
      - version
      description: One or more bots were handed in. The entries say whose, to those who may know.
    BoxScore:
      type: object
      properties:
        periods:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        total:
          $ref: '#/components/schemas/Line'
      required:
      - periods
      - total
      examples:
      - periods:
        - score:
            home: 0
            away: 0
          calls:
          - goal: 0
            block: 1
            pass: 0
            steal: 0
            check: 0
            rumble: 0
          - goal: 0
            block: 0
            pass: 0
            steal: 0
            check: 0
            rumble: 0
          - goal: 0
            block: 1
            pass: 0
            steal: 0
            check: 0
            rumble: 0
          - goal: 0
            block: 0
            pass: 0
            steal: 0
            check: 0
            rumble: 0
        total:
          score:
            home: 0
            away: 0
          calls:
          - goal: 0
            block: 1
            pass: 0
            steal: 0
            check: 0
            rumble: 0
          - goal: 0
            block: 0
            pass: 0
            steal: 0
            check: 0
            rumble: 0
          - goal: 0
            block: 1
            pass: 0
            steal: 0
            check: 0
            rumble: 0
          - goal: 0
            block: 0
            pass: 0
            steal: 0
            check: 0
            rumble: 0
    BudgetUse:
      type: object
      properties:
        move_fuel:
          type: integer
        move_fuel_used:
          type: integer
        load_fuel:
          type: integer
        load_fuel_used:
          type: integer
        memory_mb:
          type: integer
        memory_mb_used:
          type: integer
      required:
      - load_fuel
      - load_fuel_used
      - memory_mb
      - memory_mb_used
      - move_fuel
      - move_fuel_used
      description: The budget of the check, and the most that the bot used of it.
    Card:
      type: string
      enum:
      - AH
      - 2H
      - 3H
      - 4H
      - 5H
      - 6H
      - 7H
      - 8H
      - 9H
      - TH
      - JH
      - QH
      - KH
      - AS
      - 2S
      - 3S
      - 4S
      - 5S
      - 6S
      - 7S
      - 8S
      - 9S
      - TS
      - JS
      - QS
      - KS
      - AD
      - 2D
      - 3D
      - 4D
      - 5D
      - 6D
      - 7D
      - 8D
      - 9D
      - TD
      - JD
      - QD
      - KD
      - AC
      - 2C
      - 3C
      - 4C
      - 5C
      - 6C
      - 7C
      - 8C
      - 9C
      - TC
      - JC
      - QC
      - KC
    CardPlayed:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - card_played
        seat:
          type: integer
          minimum: 0
          maximum: 3
        card:
          $ref: '#/components/schemas/Card'
        call:
          type:
          - string
          - 'null'
          enum:
          - goal
          - block
          - pass
          - steal
          - check
          - rumble
          - null
        substitute:
          type:
          - string
          - 'null'
          enum:
          - timeout
          - crash
          - illegal_move
          - stand_in
          - null
      required:
      - at
      - call
      - card
      - seat
      - substitute
      - type
      - version
      description: A card and its call. `substitute` says why, if the move was made for the seat.
      examples:
      - version: 4
        at: '2026-03-01T19:30:01.000Z'
        type: card_played
        seat: 2
        card: JC
        call: block
        substitute: null
    CardsDealt:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - cards_dealt
        size:
          type: integer
        hands:
          type: array
          minItems: 4
          maxItems: 4
          items:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/Card'
      required:
      - at
      - hands
      - size
      - type
      - version
      description: Each seat got `size` cards. The hand of a seat that the viewer does not hold is null.
      examples:
      - version: 3
        at: '2026-03-01T19:30:00.000Z'
        type: cards_dealt
        size: 13
        hands:
        - - 3H
          - 5H
          - 7H
          - QH
          - 3S
          - 5S
          - 6S
          - JS
          - KS
          - 6D
          - 6C
          - TC
          - QC
        - null
        - null
        - null
    Catalog:
      type: object
      properties:
        countries:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
        avatars:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
        table_backgrounds:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
        card_backs:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
        card_faces:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
        rulesets:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
        bots:
          type: array
          items:
            $ref: '#/components/schemas/CatalogItem'
      required:
      - avatars
      - bots
      - card_backs
      - card_faces
      - countries
      - rulesets
      - table_backgrounds
    CatalogItem:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        image:
          type: string
          description: A URL, where there is something to see.
      required:
      - id
      - name
    Cell:
      type: object
      properties:
        points:
          type: number
        matches:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        goals_for:
          type: integer
        goals_against:
          type: integer
      required:
      - draws
      - goals_against
      - goals_for
      - losses
      - matches
      - points
      - wins
    Chance:
      type: object
      properties:
        version:
          type: integer
        home:
          type: number
        away:
          type: number
        draw:
          type: number
      required:
      - away
      - draw
      - home
      - version
      description: How likely each result was after a card, to someone who saw all four hands.
    ChangedMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - changed
        match_id:
          type:
          - string
          - 'null'
      required:
      - match_id
      - type
      description: 'Something may have changed that no event or notice tells of, so read it again.


        With a `match_id`, that is the name or avatar of one of its players. With none, it is your

        settings, your tokens or a rematch that is on offer.'
    CheckFinding:
      type: object
      properties:
        title:
          type: string
        kind:
          type:
          - string
          - 'null'
        detail:
          type: string
        ruleset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - pub
          - null
        position:
          type:
          - string
          - 'null'
        output:
          type: string
      required:
      - detail
      - kind
      - output
      - position
      - ruleset
      - title
      description: A fault or a warning. `position` is what the bot saw, and `output` what it printed there.
    CheckReport:
      type: object
      properties:
        summary:
          type: string
        file:
          type:
          - string
          - 'null'
        rulesets:
          type: array
          items:
            type: string
        findings:
          type: array
          items:
            $ref: '#/components/schemas/CheckFinding'
        budget:
          anyOf:
          - $ref: '#/components/schemas/BudgetUse'
          - type: 'null'
        text:
          type: string
      required:
      - budget
      - file
      - findings
      - rulesets
      - summary
      - text
      description: How a bot did in its check. `text` says all of it, for a person to read.
    ClassicBoard:
      type: object
      properties:
        ruleset:
          type: string
          enum:
          - classic
        table:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: The cards since the last goal.
        match_rank:
          anyOf:
          - $ref: '#/components/schemas/Rank'
          - type: 'null'
          description: The rank that scores. Null means blocked.
      required:
      - match_rank
      - ruleset
      - table
      description: What lies on a classic table. A ClassicMatch has all of these fields.
    ClassicMatch:
      type: object
      properties:
        id:
          type: string
        ruleset:
          type: string
          enum:
          - classic
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - abandoned
        version:
          type: integer
          description: The number of events so far. Send it with a move.
        score:
          $ref: '#/components/schemas/Score'
        winner:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - draw
          - null
        reason:
          type:
          - string
          - 'null'
          enum:
          - full_time
          - sudden_death
          - overtime_limit
          - resignation
          - forfeit
          - cancelled
          - idle
          - null
        seats:
          type: array
          items:
            $ref: '#/components/schemas/ClassicSeat'
        metadata:
          type: object
          additionalProperties: {}
          description: What its creator's client stored, if anything.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When the turn runs out.
        turn_seconds:
          type:
          - number
          - 'null'
        countries:
          $ref: '#/components/schemas/Countries'
        scripted:
          type: boolean
          description: The deal was known, so statistics leave it out.
        commitment:
          type: string
          description: The SHA-256 of the seed, in hex.
        imported:
          type: boolean
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        creator:
          type:
          - string
          - 'null'
          description: The id of the player who created it.
        tournament:
          type:
          - string
          - 'null'
          description: The id of its tournament.
        rematch_of:
          type:
          - string
          - 'null'
          description: The id of the match before it.
        branched_from:
          type:
          - string
          - 'null'
          description: The id of the match that this one branches from.
        created_at:
          type: string
          format: date-time
        ladder:
          type: string
          description: The id of its ladder.
        options:
          type: object
          additionalProperties:
            type: boolean
        period:
          type: integer
          description: From 1, and 0 before the start.
        leader:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: The seat that played, or plays, this period's first card.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: The seat that play waits for.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: This period's cards in order, from `leader` round the table.
        last_play:
          anyOf:
          - $ref: '#/components/schemas/LastPlay'
          - type: 'null'
          description: It outlives the end of a period.
        seed:
          type:
          - string
          - 'null'
          description: Null until the match is over.
        table:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: The cards since the last goal.
        match_rank:
          anyOf:
          - $ref: '#/components/schemas/Rank'
          - type: 'null'
          description: The rank that scores. Null means blocked.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/LegalPlay'
          description: What the caller may post now, exactly as listed. `resign` is never listed.
      required:
      - branched_from
      - commitment
      - countries
      - created_at
      - creator
      - deadline
      - id
      - imported
      - last_play
      - leader
      - legal_moves
      - match_rank
      - options
      - period
      - played
      - reason
      - rematch_of
      - ruleset
      - score
      - scripted
      - seats
      - seed
      - status
      - table
      - tournament
      - turn
      - turn_seconds
      - version
      - visibility
      - winner
      description: A classic match as the caller may see it.
      examples:
      - id: k3v7qz2m5x6b4nd7wy2a
        ruleset: classic
        options: {}
        status: playing
        version: 9
        period: 1
        leader: 2
        turn: 0
        score:
          home: 0
          away: 0
        winner: null
        reason: null
        seats:
        - seat: 0
          team: home
          cards: 12
          hand:
          - 3H
          - 5H
          - 7H
          - QH
          - 3S
          - 5S
          - 6S
          - KS
          - 6D
          - 6C
          - TC
          - QC
          player:
            id: p6t2hd4c7r3j5fe2uq6s
            name: Home Ice
            avatar: moose
          bot: null
          guest: null
          invited: null
          stand_in: null
        - seat: 1
          team: away
          cards: 12
          hand: null
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        - seat: 2
          team: home
          cards: 11
          hand: null
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        - seat: 3
          team: away
          cards: 11
          hand: null
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        played:
        - JC
        - 9C
        - JS
        - JD
        - 5C
        - 9D
        table:
        - JC
        - 9C
        - JS
        - JD
        - 5C
        - 9D
        match_rank: '9'
        last_play:
          seat: 3
          card: 9D
          call: null
        legal_moves:
        - type: play
          seat: 0
          card: 3H
        - type: play
          seat: 0
          card: 5H
        - type: play
          seat: 0
          card: 7H
        - type: play
          seat: 0
          card: QH
        - type: play
          seat: 0
          card: 3S
        - type: play
          seat: 0
          card: 5S
        - type: play
          seat: 0
          card: 6S
        - type: play
          seat: 0
          card: KS
        - type: play
          seat: 0
          card: 6D
        - type: play
          seat: 0
          card: 6C
        - type: play
          seat: 0
          card: TC
        - type: play
          seat: 0
          card: QC
        seed: null
        deadline: null
        turn_seconds: null
        countries:
          home: CA
          away: US
        scripted: false
        commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
        imported: false
        visibility: unlisted
        creator: p6t2hd4c7r3j5fe2uq6s
        tournament: null
        rematch_of: null
        branched_from: null
        created_at: '2026-03-01T19:30:00.000Z'
    ClassicSeat:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        team:
          type: string
          enum:
          - home
          - away
        player:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The player who holds the seat.
        bot:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The bot that holds the seat.
        guest:
          type:
          - string
          - 'null'
          description: In an imported match, the name of whoever sat here.
        invited:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The player for whom this empty seat is kept.
        stand_in:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The bot that plays while the seat's player is absent.
        cards:
          type: integer
          description: How many cards the seat holds.
        hand:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Card'
          description: Null unless the caller holds the seat.
      required:
      - bot
      - cards
      - guest
      - hand
      - invited
      - player
      - seat
      - stand_in
      - team
    CleanIceMove:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: Needed only if several of your seats could make the move.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The version that you saw. With it, the move is safe to send again.
        type:
          type: string
          enum:
          - clean_ice
        cards:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 52
          description: The cards to sweep. The default is all but the top one.
          items:
            type: string
            description: Rank then suit. `10h` and `10♥` are read as `TH`.
            examples:
            - TH
            pattern: ^[A2-9TJQK][HSDC]$
      required:
      - type
      additionalProperties: false
    ClientMessage:
      oneOf:
      - $ref: '#/components/schemas/MoveMessage'
      - $ref: '#/components/schemas/FollowMessage'
      - $ref: '#/components/schemas/UnfollowMessage'
      - $ref: '#/components/schemas/PingMessage'
      discriminator:
        propertyName: type
        mapping:
          move: '#/components/schemas/MoveMessage'
          follow: '#/components/schemas/FollowMessage'
          unfollow: '#/components/schemas/UnfollowMessage'
          ping: '#/components/schemas/PingMessage'
    ClockRestarted:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - clock_restarted
        seconds:
          type:
          - number
          - 'null'
      required:
      - at
      - seconds
      - type
      - version
      description: The service was down during this turn. The seat has `seconds` left, or all if null.
    Conduct:
      type: object
      properties:
        id:
          type: string
        number:
          type: integer
        walkover:
          type: boolean
        faults:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
        response_ms:
          type: array
          items:
            type: integer
      required:
      - faults
      - id
      - number
      - response_ms
      - walkover
      description: An entrant's faults in one match, and the time that each of its own moves took.
    ConductPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Conduct'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    Consent:
      type: object
      properties:
        request:
          type: string
          description: The query that was sent to `/oauth/authorize`.
        allow:
          type: boolean
      required:
      - allow
      - request
      additionalProperties: false
    ContestMatch:
      type: object
      properties:
        id:
          type: string
        number:
          type: integer
        round:
          type: integer
        home:
          type: string
        away:
          type: string
        status:
          type: string
          enum:
          - playing
          - finished
        winner:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - draw
          - null
        reason:
          type:
          - string
          - 'null'
          enum:
          - full_time
          - sudden_death
          - overtime_limit
          - resignation
          - forfeit
          - null
        score:
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        walkover:
          type: boolean
        annulled:
          type: boolean
        twin:
          type:
          - string
          - 'null'
          description: The id of the match with the same deal and the sides swapped.
        highlights:
          type: array
          items:
            type: string
            enum:
            - comeback
            - overtime
            - rumble
            - shutout
        comeback:
          type: integer
          description: The most goals by which the winners were ever behind.
        ended_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - annulled
      - away
      - comeback
      - ended_at
      - highlights
      - home
      - id
      - number
      - reason
      - round
      - score
      - status
      - twin
      - walkover
      - winner
    ContestMatchPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ContestMatch'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    ContestResult:
      type: object
      properties:
        id:
          type: string
        number:
          type: integer
        round:
          type: integer
        home:
          type: string
        away:
          type: string
        status:
          type: string
          enum:
          - playing
          - finished
        winner:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - draw
          - null
        reason:
          type:
          - string
          - 'null'
          enum:
          - full_time
          - sudden_death
          - overtime_limit
          - resignation
          - forfeit
          - null
        score:
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        walkover:
          type: boolean
        annulled:
          type: boolean
      required:
      - annulled
      - away
      - home
      - id
      - number
      - reason
      - round
      - score
      - status
      - walkover
      - winner
      description: '`home` and `away` are entrants. An `annulled` match no longer counts.


        A finished match with no `winner` was forfeited by both sides. A ladder has only one round.'
    Countries:
      type: object
      properties:
        home:
          type: string
        away:
          type: string
      required:
      - away
      - home
    CountryChoice:
      type: object
      properties:
        home:
          type: string
          enum:
          - CA
          - US
          - RU
          - FR
          - DE
          - CH
          - SE
          - SK
          - CZ
          - 'NO'
          - DK
          - FI
        away:
          type: string
          enum:
          - CA
          - US
          - RU
          - FR
          - DE
          - CH
          - SE
          - SK
          - CZ
          - 'NO'
          - DK
          - FI
      additionalProperties: false
    Credentials:
      type: object
      properties:
        handle:
          type: string
          description: Others can find and invite you by it.
          pattern: ^[A-Za-z0-9_.-]{2,30}$
        password:
          type: string
          description: You may leave it out if you have one already, or use a provider.
          minLength: 8
          maxLength: 256
        current_password:
          type: string
          description: Needed if the account has a password.
      required:
      - handle
      additionalProperties: false
    Crosstable:
      type: object
      properties:
        entrants:
          type: array
          items:
            type: string
        cells:
          type: array
          items:
            type: array
            items:
              anyOf:
              - $ref: '#/components/schemas/Cell'
              - type: 'null'
      required:
      - cells
      - entrants
      description: Row against column, both in the order of `entrants`. Null if they have not been paired.
    DealMove:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: Needed only if several of your seats could make the move.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The version that you saw. With it, the move is safe to send again.
        type:
          type: string
          enum:
          - deal
        size:
          type: integer
          minimum: 4
          maximum: 5
      required:
      - size
      - type
      additionalProperties: false
    Decision:
      type: object
      properties:
        url:
          type: string
          description: Where to send the browser.
      required:
      - url
    DrinksOrdered:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - drinks_ordered
        reason:
          type: string
          enum:
          - pass
          - steal
          - goal
          - check
          - rumble
          - dirty_ice
          - touched_ice
        seats:
          type: array
          items:
            type: integer
            minimum: 0
            maximum: 3
        fetched_by:
          type: integer
          minimum: 0
          maximum: 3
        drinks:
          type: integer
        shotguns:
          type: integer
      required:
      - at
      - drinks
      - fetched_by
      - reason
      - seats
      - shotguns
      - type
      - version
      description: Each of `seats` drinks or shotguns this many. Skippy, seat `fetched_by`, brings them.
      examples:
      - version: 9
        at: '2026-03-01T19:30:04.000Z'
        type: drinks_ordered
        reason: pass
        seats:
        - 1
        - 3
        fetched_by: 1
        drinks: 1
        shotguns: 0
    Entrant:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - invited
          - entered
          - withdrawn
          - left_out
          - absent
      required:
      - avatar
      - entrant
      - label
      - name
      - real_name
      - status
      description: '`label` and `real_name` are from the roster. Only the staff and that entrant get them.


        One that is `left_out` had no accepted bot at the start. It is placed last, and plays no match.'
    EntrantDefaulted:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - entrant_defaulted
        entrant:
          type: string
        wins:
          type: array
          items:
            type: integer
        byes:
          type: array
          items:
            type: integer
      required:
      - at
      - byes
      - entrant
      - type
      - version
      - wins
      description: An entrant was not there. It forfeits these `wins`, and its `byes` in these rounds.
    EntrantEliminated:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - entrant_eliminated
        entrant:
          type: string
        round:
          type: integer
      required:
      - at
      - entrant
      - round
      - type
      - version
      description: An entrant that has withdrawn from a knockout wins no tie from this round on.
    EntrantPresence:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - invited
          - entered
          - withdrawn
          - left_out
          - absent
        connected:
          type: boolean
        last_seen:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - avatar
      - connected
      - entrant
      - label
      - last_seen
      - name
      - real_name
      - status
      description: '`connected`: it was seen in the last 90 seconds and has not closed its last socket since, or

        is a bot of the server''s. Once a program has waited for a player''s turns, only that counts.


        `last_seen` is good to 20 seconds. It is null after a day, and until an invitation is accepted.'
    EntrantWithdrawn:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - entrant_withdrawn
        entrant:
          type: string
      required:
      - at
      - entrant
      - type
      - version
      description: An entrant declined, left or was removed. After the start it forfeits what remains.
    EntrantsEntered:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - entrants_entered
        entrants:
          type: array
          items:
            type: string
      required:
      - at
      - entrants
      - type
      - version
      description: Bots were added, a player accepted or registered, or a roster was read.
    EntrantsInvited:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - entrants_invited
        entrants:
          type: array
          items:
            type: string
      required:
      - at
      - entrants
      - type
      - version
      description: A place is kept for each of these players until the start.
    EntrantsRecalled:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - entrants_recalled
        entrants:
          type: array
          items:
            type: string
      required:
      - at
      - entrants
      - type
      - version
      description: The matches of these absent entrants were put last. Now they are offered again.
    Estimate:
      type: object
      properties:
        matches_left:
          type: integer
        seconds_left:
          type:
          - integer
          - 'null'
          description: From what its bots have cost. Null until one has played, or with remote players.
      required:
      - matches_left
      - seconds_left
      description: What is left to play, and how long that takes if the workers have nothing else to do.
    Event:
      oneOf:
      - $ref: '#/components/schemas/MatchCreated'
      - $ref: '#/components/schemas/MatchBranched'
      - $ref: '#/components/schemas/SeatFilled'
      - $ref: '#/components/schemas/SeatOpened'
      - $ref: '#/components/schemas/SeatHandedOver'
      - $ref: '#/components/schemas/SeatReclaimed'
      - $ref: '#/components/schemas/ClockRestarted'
      - $ref: '#/components/schemas/PeriodStarted'
      - $ref: '#/components/schemas/CardsDealt'
      - $ref: '#/components/schemas/CardPlayed'
      - $ref: '#/components/schemas/PeriodEnded'
      - $ref: '#/components/schemas/TeamResigned'
      - $ref: '#/components/schemas/MatchFinished'
      - $ref: '#/components/schemas/MatchAbandoned'
      - $ref: '#/components/schemas/SizeChosen'
      - $ref: '#/components/schemas/PuckMoved'
      - $ref: '#/components/schemas/DrinksOrdered'
      - $ref: '#/components/schemas/IceCleaned'
      - $ref: '#/components/schemas/IceLeftDirty'
      - $ref: '#/components/schemas/IceTouched'
      discriminator:
        propertyName: type
        mapping:
          match_created: '#/components/schemas/MatchCreated'
          match_branched: '#/components/schemas/MatchBranched'
          seat_filled: '#/components/schemas/SeatFilled'
          seat_opened: '#/components/schemas/SeatOpened'
          seat_handed_over: '#/components/schemas/SeatHandedOver'
          seat_reclaimed: '#/components/schemas/SeatReclaimed'
          clock_restarted: '#/components/schemas/ClockRestarted'
          period_started: '#/components/schemas/PeriodStarted'
          cards_dealt: '#/components/schemas/CardsDealt'
          card_played: '#/components/schemas/CardPlayed'
          period_ended: '#/components/schemas/PeriodEnded'
          team_resigned: '#/components/schemas/TeamResigned'
          match_finished: '#/components/schemas/MatchFinished'
          match_abandoned: '#/components/schemas/MatchAbandoned'
          size_chosen: '#/components/schemas/SizeChosen'
          puck_moved: '#/components/schemas/PuckMoved'
          drinks_ordered: '#/components/schemas/DrinksOrdered'
          ice_cleaned: '#/components/schemas/IceCleaned'
          ice_left_dirty: '#/components/schemas/IceLeftDirty'
          ice_touched: '#/components/schemas/IceTouched'
    Events:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        version:
          type: integer
          description: The match's version. Pass it as `after` next time.
      required:
      - events
      - version
      examples:
      - events:
        - version: 6
          at: '2026-03-01T19:30:03.000Z'
          type: card_played
          seat: 0
          card: JS
          call: block
          substitute: null
        version: 6
    EventsMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - events
        match_id:
          type: string
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - events
      - match_id
      - type
      description: What has happened in a match, as you may see it.
    Extension:
      type: object
      properties:
        entrant:
          type: string
          description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        until:
          type:
          - string
          - 'null'
          description: Null takes the extension back. A date alone means the end of that day in UTC.
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
      required:
      - entrant
      - until
      additionalProperties: false
    Fault:
      type: object
      properties:
        version:
          type: integer
        seat:
          type: integer
          minimum: 0
          maximum: 3
        reason:
          type: string
          enum:
          - timeout
          - crash
          - illegal_move
          - stand_in
      required:
      - reason
      - seat
      - version
      description: A move that was made for the entrant, at this version of the match.
    FaultReport:
      type: object
      properties:
        reason:
          type: string
          enum:
          - timeout
          - crash
          - illegal_move
          description: Why your bot gave no move.
        version:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The version that your bot was shown.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: The default is whichever of your seats should move next.
      required:
      - reason
      - version
      additionalProperties: false
    Fill:
      type: object
      properties:
        bot:
          type: string
          description: An id from the catalog's bots. The default is `"counter"`.
      additionalProperties: false
    FinalEstimate:
      type: object
      properties:
        matches_left:
          type: integer
        seconds_left:
          type:
          - integer
          - 'null'
          description: From what its bots have cost. Null until one has played, or with remote players.
        final_margin:
          type:
          - number
          - 'null'
          description: Null with one version, since there is no final.
        baseline_margin:
          type: number
      required:
      - baseline_margin
      - final_margin
      - matches_left
      - seconds_left
      description: 'The final and the matches against the baselines, if the ladder closed now.


        A margin is how far a version''s share of the points may be from its true one, 95% of the time.'
    FinalSize:
      type: object
      properties:
        final_matches:
          type: integer
          minimum: 2
          maximum: 10000
          description: For each version in the final. The default is 400.
        baseline_pairs:
          type: integer
          minimum: 1
          maximum: 1000
          description: Against each baseline at the close. The default is 100.
      additionalProperties: false
    FolderEntry:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        plays:
          type: string
          enum:
          - submission
          - checking
          - remote
          - left_out
        submission:
          anyOf:
          - $ref: '#/components/schemas/HandedIn'
          - type: 'null'
        latest:
          anyOf:
          - $ref: '#/components/schemas/HandedIn'
          - type: 'null'
        is_team:
          type: boolean
        students:
          type: array
          items:
            $ref: '#/components/schemas/Student'
          description: Those who act for it.
        file:
          type:
          - string
          - 'null'
        kept_own:
          type: boolean
      required:
      - avatar
      - entrant
      - file
      - is_team
      - kept_own
      - label
      - latest
      - name
      - plays
      - real_name
      - students
      - submission
      description: '`file` is the member''s in this folder, or null if it has none that is used.


        With `kept_own` it has one, but the bot that the member handed in was kept.'
    FolderReport:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FolderEntry'
        next:
          type:
          - string
          - 'null'
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedFile'
      required:
      - items
      - next
      - skipped
      description: Every member from a roster, and each file that was not handed in, with the reason.
    FollowMessage:
      type: object
      properties:
        id:
          description: Your own name for this message. It comes back in the answer.
          type:
          - string
          - number
          - 'null'
          maxLength: 128
        match_id:
          type: string
          description: Give this, `tournament_id` or `ladder_id`.
        tournament_id:
          type: string
        ladder_id:
          type: string
        type:
          type: string
          enum:
          - follow
        after:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Send the events after this version. The default is 0.
      required:
      - type
      additionalProperties: false
      description: Ask for the events of a match or a contest, until it ends.
    ForfeitChoice:
      type: object
      properties:
        entrant:
          type:
          - string
          - 'null'
          description: Whose forfeits. The default is everyone's.
          pattern: ^(me|(bot|player):[A-Za-z0-9_.-]{1,64})$
        turn_seconds:
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 1209600.0
          description: A new clock, for every later match.
        matches_at_once:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: A new most for one player.
      additionalProperties: false
    FoundPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        avatar:
          type: string
        bot:
          type: boolean
        created_at:
          type: string
          format: date-time
        handle:
          type: string
      required:
      - avatar
      - bot
      - created_at
      - handle
      - id
      - name
    FoundPlayerPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FoundPlayer'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    HandOver:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
          description: The absent player's seat.
        bot:
          type: string
          description: A bot's id. Only the seat's owner may name another than `greedy`. The default is `"greedy"`.
      required:
      - seat
      additionalProperties: false
    HandedIn:
      type: object
      properties:
        id:
          type: string
        sha256:
          type: string
        status:
          type: string
          enum:
          - checking
          - accepted
          - rejected
          - deleted
        problem:
          type:
          - string
          - 'null'
        handed_in_at:
          type: string
          format: date-time
        handed_in_by:
          type: string
      required:
      - handed_in_at
      - handed_in_by
      - id
      - problem
      - sha256
      - status
      description: 'A submission. Its `status` is for the contest''s game, and `problem` says why it is rejected.


        `handed_in_by` is the member or one of the staff, as `player:ID`. Its owner finds the whole

        report at `/v1/submissions/ID`.'
    HeadToHead:
      type: object
      properties:
        opponent:
          type: string
          description: What to give as the filter `opponent`.
        name:
          type: string
        avatar:
          type: string
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        goals_for:
          type: integer
        goals_against:
          type: integer
      required:
      - avatar
      - draws
      - goals_against
      - goals_for
      - losses
      - name
      - opponent
      - wins
      description: A record against one opponent.
    HeadToHeadPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/HeadToHead'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
    IceCleaned:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ice_cleaned
        seat:
          type: integer
          minimum: 0
          maximum: 3
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
        substitute:
          type:
          - string
          - 'null'
          enum:
          - timeout
          - crash
          - illegal_move
          - stand_in
          - null
      required:
      - at
      - cards
      - seat
      - substitute
      - type
      - version
      description: Skippy swept these cards off the ice.
      examples:
      - version: 33
        at: '2026-03-01T19:30:22.000Z'
        type: ice_cleaned
        seat: 1
        cards:
        - 7C
        - KC
        - JS
        - AD
        - 7S
        - 9D
        - QH
        - QS
        - 8D
        - 8C
        - TC
        - 8S
        - 8H
        - 3C
        - 5S
        - 4D
        - 5D
        - 4C
        - 6D
        substitute: null
    IceLeftDirty:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ice_left_dirty
        seat:
          type: integer
          minimum: 0
          maximum: 3
        cards:
          type: array
          items:
            $ref: '#/components/schemas/Card'
      required:
      - at
      - cards
      - seat
      - type
      - version
      description: Skippy had left these cards on the ice at the deal. They are swept now.
    IceTouched:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ice_touched
        seat:
          type: integer
          minimum: 0
          maximum: 3
      required:
      - at
      - seat
      - type
      - version
      description: A seat other than Skippy touched the ice, which stays as it is.
    Invitation:
      type: object
      properties:
        player:
          type: string
          description: A player's id, `player:ID` or `@HANDLE`.
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: An open or a kept seat. The default is the first open one.
      required:
      - player
      additionalProperties: false
    InvitationClosedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - invitation_closed
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      description: The seat is no longer kept for you, and you did not take it.
    InvitationClosedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - invitation_closed
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - type
      description: The seat is no longer kept for you, and you did not take it.
    InvitationDeclinedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - invitation_declined
        at:
          type: string
          format: date-time
        match_id:
          type: string
        player_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - player_id
      description: A player declined a seat in your match.
    InvitationDeclinedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - invitation_declined
        at:
          type: string
          format: date-time
        match_id:
          type: string
        player_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - player_id
      - type
      description: A player declined a seat in your match.
    InvitedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - invited
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      description: A seat in this match is kept for you.
    InvitedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - invited
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - type
      description: A seat in this match is kept for you.
    Ladder:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        ruleset:
          type: string
          enum:
          - classic
          - pub
        registration:
          type: string
          enum:
          - invited
          - open
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        organiser:
          type: string
        member_count:
          type: integer
        final:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
        closed_at:
          type:
          - string
          - 'null'
          format: date-time
        status:
          type: string
          enum:
          - open
          - closing
          - closed
        options:
          type: object
          additionalProperties:
            type: boolean
        move_fuel:
          type:
          - integer
          - 'null'
        memory_mb:
          type:
          - integer
          - 'null'
        anchor:
          type: string
        baselines:
          type: array
          items:
            type: string
        baseline_pairs:
          type: integer
        final_matches:
          type: integer
          description: For each version, as nearly as the final's format allows.
        baseline_tournament:
          type:
          - string
          - 'null'
        assistants:
          type: array
          items:
            type: string
        played:
          type: integer
        settled:
          type: boolean
          description: Whether nothing is left to play or to rate, until an entry comes.
        version:
          type: integer
          description: The number of events so far.
        matches_kept_since:
          type: string
          format: date-time
          description: Every later match is kept. Of earlier ones, only some losses are.
        held_up:
          type:
          - string
          - 'null'
        estimate:
          $ref: '#/components/schemas/LadderEstimate'
        own_team:
          type:
          - string
          - 'null'
          description: The entrant that you act for, if you are in a team.
        standings:
          type: array
          items:
            $ref: '#/components/schemas/LadderStanding'
      required:
      - anchor
      - assistants
      - baseline_pairs
      - baseline_tournament
      - baselines
      - closed_at
      - closes_at
      - created_at
      - estimate
      - final
      - final_matches
      - held_up
      - id
      - matches_kept_since
      - member_count
      - memory_mb
      - move_fuel
      - name
      - options
      - organiser
      - own_team
      - played
      - registration
      - ruleset
      - settled
      - standings
      - status
      - version
      - visibility
      description: '`final` and `baseline_tournament` are tournaments'' ids, from the close on.


        `played` counts pairs.


        `held_up` says why its bots cannot be checked or played just now, if they cannot.'
    LadderChanged:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ladder_changed
      required:
      - at
      - type
      - version
      description: Its members, their versions or a deadline changed. Read again whatever you show.
    LadderClosed:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ladder_closed
        final:
          type:
          - string
          - 'null'
        baseline_tournament:
          type:
          - string
          - 'null'
      required:
      - at
      - baseline_tournament
      - final
      - type
      - version
      description: Its last two tournaments exist, or there were too few versions for them.
    LadderCreated:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ladder_created
        organiser:
          type: string
      required:
      - at
      - organiser
      - type
      - version
      description: The ladder was created. Its terms are in its view.
    LadderEndedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_ended
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      description: A ladder that you belong to or organise was closed or deleted.
    LadderEndedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_ended
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - type
      description: A ladder that you belong to or organise was closed or deleted.
    LadderEntry:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - invited
          - entered
          - withdrawn
        deadline:
          type:
          - string
          - 'null'
          format: date-time
        submission:
          anyOf:
          - $ref: '#/components/schemas/LadderVersion'
          - type: 'null'
        latest:
          anyOf:
          - $ref: '#/components/schemas/LadderVersion'
          - type: 'null'
        is_team:
          type: boolean
        students:
          type: array
          items:
            $ref: '#/components/schemas/Student'
          description: Those who act for it.
      required:
      - avatar
      - deadline
      - entrant
      - is_team
      - label
      - latest
      - name
      - real_name
      - status
      - students
      - submission
      description: '`submission` is the version that plays, and `latest` was entered last.


        `deadline` is the member''s own, with any extension.'
    LadderEntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderEntry'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    LadderEstimate:
      type: object
      properties:
        matches_left:
          type: integer
        seconds_left:
          type:
          - integer
          - 'null'
          description: From what its bots have cost. Null until one has played, or with remote players.
        final:
          anyOf:
          - $ref: '#/components/schemas/FinalEstimate'
          - type: 'null'
          description: Null with no version, and after the close.
      required:
      - final
      - matches_left
      - seconds_left
      description: Until every version is settled. After the close, that includes the last two tournaments.
    LadderEvent:
      oneOf:
      - $ref: '#/components/schemas/LadderCreated'
      - $ref: '#/components/schemas/LadderChanged'
      - $ref: '#/components/schemas/LadderMatchesFinished'
      - $ref: '#/components/schemas/RatingsSettled'
      - $ref: '#/components/schemas/LadderClosed'
      discriminator:
        propertyName: type
        mapping:
          ladder_created: '#/components/schemas/LadderCreated'
          ladder_changed: '#/components/schemas/LadderChanged'
          matches_finished: '#/components/schemas/LadderMatchesFinished'
          ratings_settled: '#/components/schemas/RatingsSettled'
          ladder_closed: '#/components/schemas/LadderClosed'
    LadderEvents:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/LadderEvent'
        version:
          type: integer
          description: Pass it as `after`. A long history comes in parts.
      required:
      - events
      - version
    LadderEventsMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - ladder_events
        ladder_id:
          type: string
        events:
          type: array
          items:
            $ref: '#/components/schemas/LadderEvent'
      required:
      - events
      - ladder_id
      - type
      description: What has happened on a ladder that you follow.
    LadderFolderEntry:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - invited
          - entered
          - withdrawn
        deadline:
          type:
          - string
          - 'null'
          format: date-time
        submission:
          anyOf:
          - $ref: '#/components/schemas/LadderVersion'
          - type: 'null'
        latest:
          anyOf:
          - $ref: '#/components/schemas/LadderVersion'
          - type: 'null'
        is_team:
          type: boolean
        students:
          type: array
          items:
            $ref: '#/components/schemas/Student'
          description: Those who act for it.
        file:
          type:
          - string
          - 'null'
        kept_own:
          type: boolean
      required:
      - avatar
      - deadline
      - entrant
      - file
      - is_team
      - kept_own
      - label
      - latest
      - name
      - real_name
      - status
      - students
      - submission
      description: '`file` is the member''s in this folder, unless it has none or they `kept_own`.'
    LadderFolderReport:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderFolderEntry'
        next:
          type:
          - string
          - 'null'
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedFile'
      required:
      - items
      - next
      - skipped
      description: Every member from a roster, and each file that was not handed in, with the reason.
    LadderInvitationClosedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_invitation_closed
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      description: The place is no longer kept, and you did not take it.
    LadderInvitationClosedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_invitation_closed
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - type
      description: The place is no longer kept, and you did not take it.
    LadderInvitations:
      type: object
      properties:
        entrants:
          type: array
          items:
            type: string
            description: '`player:ID` or `@HANDLE`.'
            pattern: ^(me|(bot|player):[A-Za-z0-9_.-]{1,64}|@[A-Za-z0-9_.-]{1,64})$
      required:
      - entrants
      additionalProperties: false
    LadderInvitedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_invited
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      description: A place on this ladder is kept for you.
    LadderInvitedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_invited
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - type
      description: A place on this ladder is kept for you.
    LadderLinkUsedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_link_used
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
        player_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - player_id
      description: Someone signed in as you with a link from its staff.
    LadderLinkUsedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_link_used
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
        player_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - player_id
      - type
      description: Someone signed in as you with a link from its staff.
    LadderLoss:
      type: object
      properties:
        id:
          type: string
        submission:
          type: string
        opponent:
          type: string
        opponent_name:
          type: string
        goals_for:
          type: integer
        goals_against:
          type: integer
        reason:
          type:
          - string
          - 'null'
      required:
      - goals_against
      - goals_for
      - id
      - opponent
      - opponent_name
      - reason
      - submission
      description: '`id` is a match''s. Its replay and its logs are at the usual routes.'
    LadderLossPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderLoss'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    LadderMatchesFinished:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - matches_finished
        results:
          type: array
          items:
            $ref: '#/components/schemas/ContestResult'
      required:
      - at
      - results
      - type
      - version
      description: These matches now count.
    LadderPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderSummary'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    LadderRating:
      type: object
      properties:
        ladder:
          type: string
        ladder_name:
          type: string
        submission:
          type: string
        name:
          type: string
        entered_at:
          type: string
          format: date-time
        current:
          type: boolean
        rating:
          type:
          - number
          - 'null'
        rating_low:
          type:
          - number
          - 'null'
        rating_high:
          type:
          - number
          - 'null'
        provisional:
          type: boolean
        pairs:
          type: integer
        number:
          type: integer
          description: From 1, in the order that they were first entered.
        deleted:
          type: boolean
          description: Whether its upload has been deleted since.
      required:
      - current
      - deleted
      - entered_at
      - ladder
      - ladder_name
      - name
      - number
      - pairs
      - provisional
      - rating
      - rating_high
      - rating_low
      - submission
      description: How one version rated on one ladder.
    LadderRatingPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderRating'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    LadderStanding:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        rank:
          type: integer
        member_rank:
          type:
          - integer
          - 'null'
        submission:
          type:
          - string
          - 'null'
        rating:
          type:
          - number
          - 'null'
        rating_low:
          type:
          - number
          - 'null'
        rating_high:
          type:
          - number
          - 'null'
        rating_margin:
          type:
          - number
          - 'null'
        provisional:
          type: boolean
        level_with_next:
          type: boolean
        pairs:
          type: integer
        faulting:
          type: boolean
      required:
      - avatar
      - entrant
      - faulting
      - label
      - level_with_next
      - member_rank
      - name
      - pairs
      - provisional
      - rank
      - rating
      - rating_high
      - rating_low
      - rating_margin
      - real_name
      - submission
      description: 'Ratings are in Elo above the anchor, and null until the first pair has been played.


        Equal ratings share a rank. `rank` counts house bots too, and `member_rank` does not. That and

        `submission` are null for a house bot. With `level_with_next`, the results so far cannot tell

        this row from the one below it. `rating_low` and `rating_high` say how far it is from the

        anchor. To compare it with other members, use `rating_margin`: the 95% margin each way, without

        the doubt that moves them all together.'
    LadderStartedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_started
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      description: You opened this ladder, or became a member of it.
    LadderStartedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - ladder_started
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - type
      description: You opened this ladder, or became a member of it.
    LadderSummary:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        ruleset:
          type: string
          enum:
          - classic
          - pub
        registration:
          type: string
          enum:
          - invited
          - open
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        organiser:
          type: string
        member_count:
          type: integer
        final:
          type:
          - string
          - 'null'
        created_at:
          type: string
          format: date-time
        closes_at:
          type:
          - string
          - 'null'
          format: date-time
        closed_at:
          type:
          - string
          - 'null'
          format: date-time
        status:
          type: string
          enum:
          - open
          - closing
          - closed
      required:
      - closed_at
      - closes_at
      - created_at
      - final
      - id
      - member_count
      - name
      - organiser
      - registration
      - ruleset
      - status
      - visibility
      description: It is `closing` from `closes_at` until extensions have run out and checks have ended.
    LadderVersion:
      type: object
      properties:
        id:
          type: string
        sha256:
          type: string
        status:
          type: string
          enum:
          - checking
          - accepted
          - rejected
          - deleted
        entered_at:
          type: string
          format: date-time
        handed_in_by:
          type: string
        current:
          type: boolean
        rating:
          type:
          - number
          - 'null'
        rating_low:
          type:
          - number
          - 'null'
        rating_high:
          type:
          - number
          - 'null'
        provisional:
          type: boolean
        pairs:
          type: integer
        faults:
          type: integer
        faulting:
          type: boolean
        problem:
          type:
          - string
          - 'null'
        baselines:
          type: array
          items:
            $ref: '#/components/schemas/BaselineScore'
        number:
          type: integer
          description: From 1, in the order that they were first entered.
        deleted:
          type: boolean
          description: Whether its upload has been deleted since.
      required:
      - baselines
      - current
      - deleted
      - entered_at
      - faulting
      - faults
      - handed_in_by
      - id
      - number
      - pairs
      - problem
      - provisional
      - rating
      - rating_high
      - rating_low
      - sha256
      - status
      description: '`problem` says why it was rejected, or what went wrong at its first fault.'
    LadderVersionPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderVersion'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    LastPlay:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        card:
          $ref: '#/components/schemas/Card'
        call:
          type:
          - string
          - 'null'
          enum:
          - goal
          - block
          - pass
          - steal
          - check
          - rumble
          - null
      required:
      - call
      - card
      - seat
    LegalCleanIce:
      type: object
      properties:
        type:
          type: string
          enum:
          - clean_ice
        seat:
          type: integer
          minimum: 0
          maximum: 3
      required:
      - seat
      - type
      description: Sweep all but the top card off the ice, or only `cards`.
    LegalDeal:
      type: object
      properties:
        type:
          type: string
          enum:
          - deal
        seat:
          type: integer
          minimum: 0
          maximum: 3
        size:
          type: integer
      required:
      - seat
      - size
      - type
      description: As the dealer, deal this many cards to each seat.
    LegalMove:
      oneOf:
      - $ref: '#/components/schemas/LegalPlay'
      - $ref: '#/components/schemas/LegalDeal'
      - $ref: '#/components/schemas/LegalCleanIce'
      discriminator:
        propertyName: type
        mapping:
          play: '#/components/schemas/LegalPlay'
          deal: '#/components/schemas/LegalDeal'
          clean_ice: '#/components/schemas/LegalCleanIce'
    LegalPlay:
      type: object
      properties:
        type:
          type: string
          enum:
          - play
        seat:
          type: integer
          minimum: 0
          maximum: 3
        card:
          $ref: '#/components/schemas/Card'
      required:
      - card
      - seat
      - type
      description: Play a card from the hand.
    Line:
      type: object
      properties:
        score:
          $ref: '#/components/schemas/Score'
        calls:
          type: array
          items:
            type: object
            additionalProperties:
              type: integer
      required:
      - calls
      - score
      description: The goals of each team, and each seat's calls.
    LinkRequest:
      type: object
      properties:
        entrants:
          type: array
          minItems: 1
          description: The default is everyone from a roster who is still entered.
          items:
            type: string
            description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
      additionalProperties: false
    LoggedFault:
      type: object
      properties:
        reason:
          type: string
          enum:
          - timeout
          - crash
          - illegal_move
          - stand_in
        kind:
          type: string
        detail:
          type: string
      required:
      - detail
      - kind
      - reason
      description: '`reason` is what the match''s event says, and `kind` is more precise.'
    LoggedTurn:
      type: object
      properties:
        version:
          type: integer
        output:
          type: string
        fault:
          anyOf:
          - $ref: '#/components/schemas/LoggedFault'
          - type: 'null'
      required:
      - fault
      - output
      - version
      description: What a bot printed, or did wrong, when it was shown this version of the match.
    Margin:
      type: object
      properties:
        seating:
          type: number
        deal:
          type: number
        decisions:
          type: number
        remainder:
          type: number
        error:
          $ref: '#/components/schemas/MarginError'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatMargin'
        periods:
          type: array
          items:
            $ref: '#/components/schemas/PeriodMargin'
      required:
      - deal
      - decisions
      - error
      - periods
      - remainder
      - seating
      - seats
      description: Home's goals less away's, in four parts that add up to it.
    MarginError:
      type: object
      properties:
        deal:
          type: number
        decisions:
          type: number
        remainder:
          type: number
      required:
      - deal
      - decisions
      - remainder
      description: How far sampling may have moved each part, in goals, 19 times in 20.
    Match:
      oneOf:
      - $ref: '#/components/schemas/ClassicMatch'
      - $ref: '#/components/schemas/PubMatch'
      discriminator:
        propertyName: ruleset
        mapping:
          classic: '#/components/schemas/ClassicMatch'
          pub: '#/components/schemas/PubMatch'
      examples:
      - id: k3v7qz2m5x6b4nd7wy2a
        ruleset: classic
        options: {}
        status: playing
        version: 9
        period: 1
        leader: 2
        turn: 0
        score:
          home: 0
          away: 0
        winner: null
        reason: null
        seats:
        - seat: 0
          team: home
          cards: 12
          hand:
          - 3H
          - 5H
          - 7H
          - QH
          - 3S
          - 5S
          - 6S
          - KS
          - 6D
          - 6C
          - TC
          - QC
          player:
            id: p6t2hd4c7r3j5fe2uq6s
            name: Home Ice
            avatar: moose
          bot: null
          guest: null
          invited: null
          stand_in: null
        - seat: 1
          team: away
          cards: 12
          hand: null
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        - seat: 2
          team: home
          cards: 11
          hand: null
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        - seat: 3
          team: away
          cards: 11
          hand: null
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        played:
        - JC
        - 9C
        - JS
        - JD
        - 5C
        - 9D
        table:
        - JC
        - 9C
        - JS
        - JD
        - 5C
        - 9D
        match_rank: '9'
        last_play:
          seat: 3
          card: 9D
          call: null
        legal_moves:
        - type: play
          seat: 0
          card: 3H
        - type: play
          seat: 0
          card: 5H
        - type: play
          seat: 0
          card: 7H
        - type: play
          seat: 0
          card: QH
        - type: play
          seat: 0
          card: 3S
        - type: play
          seat: 0
          card: 5S
        - type: play
          seat: 0
          card: 6S
        - type: play
          seat: 0
          card: KS
        - type: play
          seat: 0
          card: 6D
        - type: play
          seat: 0
          card: 6C
        - type: play
          seat: 0
          card: TC
        - type: play
          seat: 0
          card: QC
        seed: null
        deadline: null
        turn_seconds: null
        countries:
          home: CA
          away: US
        scripted: false
        commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
        imported: false
        visibility: unlisted
        creator: p6t2hd4c7r3j5fe2uq6s
        tournament: null
        rematch_of: null
        branched_from: null
        created_at: '2026-03-01T19:30:00.000Z'
    MatchAbandoned:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - match_abandoned
        reason:
          type: string
          enum:
          - cancelled
          - idle
      required:
      - at
      - reason
      - type
      - version
      description: The match ended without a result. No event follows.
    MatchBranched:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - match_branched
        source:
          type: string
        seats:
          type: array
          minItems: 4
          maxItems: 4
          items:
            type: string
        creator:
          type:
          - string
          - 'null'
        turn_seconds:
          type:
          - number
          - 'null'
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        imported:
          type: boolean
      required:
      - at
      - creator
      - imported
      - seats
      - source
      - turn_seconds
      - type
      - version
      - visibility
      description: The events so far were copied from match `source`. Play goes on with these seats.
    MatchCreated:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - match_created
        ruleset:
          type: string
          enum:
          - classic
          - pub
        options:
          type: object
          additionalProperties:
            type: boolean
        seed:
          type:
          - string
          - 'null'
        decks:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Card'
        scripted:
          type: boolean
        seats:
          type: array
          minItems: 4
          maxItems: 4
          items:
            type: string
        countries:
          $ref: '#/components/schemas/Countries'
        turn_seconds:
          type:
          - number
          - 'null'
        fault_limit:
          type:
          - integer
          - 'null'
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        creator:
          type:
          - string
          - 'null'
        tournament:
          type:
          - string
          - 'null'
        rematch_of:
          type:
          - string
          - 'null'
        imported:
          type: boolean
        revision:
          type: integer
        commitment:
          type: string
      required:
      - at
      - commitment
      - countries
      - creator
      - decks
      - fault_limit
      - imported
      - options
      - rematch_of
      - revision
      - ruleset
      - scripted
      - seats
      - seed
      - tournament
      - turn_seconds
      - type
      - version
      - visibility
      description: The match and its terms. `seed` and `decks` are hidden.
      examples:
      - version: 1
        at: '2026-03-01T19:30:00.000Z'
        type: match_created
        ruleset: classic
        options: {}
        seed: null
        decks: null
        scripted: false
        seats:
        - player:p6t2hd4c7r3j5fe2uq6s
        - bot:counter
        - bot:counter
        - bot:counter
        countries:
          home: CA
          away: US
        turn_seconds: null
        fault_limit: null
        visibility: unlisted
        creator: p6t2hd4c7r3j5fe2uq6s
        tournament: null
        rematch_of: null
        imported: false
        revision: 1
        commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
    MatchEndedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - match_ended
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      description: A match that you sit in or created was finished or abandoned.
    MatchEndedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - match_ended
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - type
      description: A match that you sit in or created was finished or abandoned.
    MatchFinished:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - match_finished
        winner:
          type: string
          enum:
          - home
          - away
          - draw
        reason:
          type: string
          enum:
          - full_time
          - sudden_death
          - overtime_limit
          - resignation
          - forfeit
        score:
          $ref: '#/components/schemas/Score'
      required:
      - at
      - reason
      - score
      - type
      - version
      - winner
      description: The result. No event follows.
      examples:
      - version: 167
        at: '2026-03-01T19:32:36.000Z'
        type: match_finished
        winner: home
        reason: full_time
        score:
          home: 20
          away: 18
    MatchPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
      examples:
      - items:
        - id: k3v7qz2m5x6b4nd7wy2a
          ruleset: classic
          options: {}
          status: playing
          version: 9
          period: 1
          leader: 2
          turn: 0
          score:
            home: 0
            away: 0
          winner: null
          reason: null
          seats:
          - seat: 0
            team: home
            cards: 12
            hand:
            - 3H
            - 5H
            - 7H
            - QH
            - 3S
            - 5S
            - 6S
            - KS
            - 6D
            - 6C
            - TC
            - QC
            player:
              id: p6t2hd4c7r3j5fe2uq6s
              name: Home Ice
              avatar: moose
            bot: null
            guest: null
            invited: null
            stand_in: null
          - seat: 1
            team: away
            cards: 12
            hand: null
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            stand_in: null
          - seat: 2
            team: home
            cards: 11
            hand: null
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            stand_in: null
          - seat: 3
            team: away
            cards: 11
            hand: null
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            stand_in: null
          played:
          - JC
          - 9C
          - JS
          - JD
          - 5C
          - 9D
          table:
          - JC
          - 9C
          - JS
          - JD
          - 5C
          - 9D
          match_rank: '9'
          last_play:
            seat: 3
            card: 9D
            call: null
          legal_moves:
          - type: play
            seat: 0
            card: 3H
          - type: play
            seat: 0
            card: 5H
          - type: play
            seat: 0
            card: 7H
          - type: play
            seat: 0
            card: QH
          - type: play
            seat: 0
            card: 3S
          - type: play
            seat: 0
            card: 5S
          - type: play
            seat: 0
            card: 6S
          - type: play
            seat: 0
            card: KS
          - type: play
            seat: 0
            card: 6D
          - type: play
            seat: 0
            card: 6C
          - type: play
            seat: 0
            card: TC
          - type: play
            seat: 0
            card: QC
          seed: null
          deadline: null
          turn_seconds: null
          countries:
            home: CA
            away: US
          scripted: false
          commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
          imported: false
          visibility: unlisted
          creator: p6t2hd4c7r3j5fe2uq6s
          tournament: null
          rematch_of: null
          branched_from: null
          created_at: '2026-03-01T19:30:00.000Z'
        next: null
    MatchStartedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - match_started
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      description: Play began in a match that you sit in or created.
    MatchStartedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - match_started
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - type
      description: Play began in a match that you sit in or created.
    MatchSummary:
      type: object
      properties:
        id:
          type: string
        ruleset:
          type: string
          enum:
          - classic
          - pub
        options:
          type: object
          additionalProperties:
            type: boolean
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - abandoned
        seats:
          type: array
          items:
            $ref: '#/components/schemas/SeatSummary'
        countries:
          $ref: '#/components/schemas/Countries'
        score:
          $ref: '#/components/schemas/Score'
        winner:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - draw
          - null
        reason:
          type:
          - string
          - 'null'
          enum:
          - full_time
          - sudden_death
          - overtime_limit
          - resignation
          - forfeit
          - cancelled
          - idle
          - null
        scripted:
          type: boolean
          description: The deal was known, so statistics leave it out.
        imported:
          type: boolean
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        turn_seconds:
          type:
          - number
          - 'null'
        creator:
          type:
          - string
          - 'null'
          description: The id of the player who created it.
        tournament:
          type:
          - string
          - 'null'
          description: The id of its tournament.
        rematch_of:
          type:
          - string
          - 'null'
          description: The id of the match before it.
        created_at:
          type: string
          format: date-time
        ended_at:
          type:
          - string
          - 'null'
          format: date-time
        branched_from:
          type:
          - string
          - 'null'
          description: The id of the match that this one branches from.
        metadata:
          type: object
          additionalProperties: {}
          description: What its creator's client stored, if anything.
        counted:
          type: boolean
          description: Whether it is in its players' statistics.
        walkover:
          type: boolean
          description: Whether a tournament decided it without asking a player to play.
        ladder:
          type: string
          description: The id of its ladder.
        highlights:
          type: array
          items:
            type: string
            enum:
            - comeback
            - overtime
            - rumble
            - shutout
        comeback:
          type: integer
          description: The most goals by which the winners were ever behind.
      required:
      - branched_from
      - comeback
      - counted
      - countries
      - created_at
      - creator
      - ended_at
      - highlights
      - id
      - imported
      - options
      - reason
      - rematch_of
      - ruleset
      - score
      - scripted
      - seats
      - status
      - tournament
      - turn_seconds
      - visibility
      - walkover
      - winner
    MatchesFinished:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - matches_finished
        results:
          type: array
          items:
            $ref: '#/components/schemas/ContestResult'
        played:
          type: integer
        total:
          type: integer
      required:
      - at
      - played
      - results
      - total
      - type
      - version
      description: These matches now count.
    MatchesRedealt:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - matches_redealt
        numbers:
          type: array
          items:
            type: integer
        seed_shown:
          type: boolean
      required:
      - at
      - numbers
      - seed_shown
      - type
      - version
      description: 'These mirrored matches get new deals, because anyone may have seen the old ones.


        If the tournament had ended, `seed_shown` is true, and no later deal follows from the seed.'
    MatchesReopened:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - matches_reopened
        numbers:
          type: array
          items:
            type: integer
      required:
      - at
      - numbers
      - type
      - version
      description: These matches are to be played again, under new ids. Their results no longer count.
    MatchesStarted:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - matches_started
        numbers:
          type: array
          items:
            type: integer
      required:
      - at
      - numbers
      - type
      - version
      description: Matches with a remote entrant began.
    Me:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        avatar:
          type: string
        bot:
          type: boolean
        created_at:
          type: string
          format: date-time
        handle:
          type:
          - string
          - 'null'
        has_password:
          type: boolean
        has_identity:
          type: boolean
          description: Whether it is linked to the server's OpenID provider.
        scopes:
          type: array
          items:
            type: string
            enum:
            - read
            - play
            - settings
            - bots
            - organise
            - account
          description: Those of the token that this request was made with.
      required:
      - avatar
      - bot
      - created_at
      - handle
      - has_identity
      - has_password
      - id
      - name
      - scopes
    MemberChoice:
      type: object
      properties:
        entrant:
          type: string
          description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
      required:
      - entrant
      additionalProperties: false
    MoreEntrants:
      type: object
      properties:
        entrants:
          type: array
          description: In seeding order. A player is invited, and plays only after joining. You need no invitation to your own tournament.
          items:
            type: string
            description: '`bot:NAME`, `player:ID`, `@HANDLE` or `me`.'
            pattern: ^(me|(bot|player):[A-Za-z0-9_.-]{1,64}|@[A-Za-z0-9_.-]{1,64})$
      required:
      - entrants
      additionalProperties: false
    Move:
      oneOf:
      - $ref: '#/components/schemas/PlayMove'
      - $ref: '#/components/schemas/DealMove'
      - $ref: '#/components/schemas/CleanIceMove'
      - $ref: '#/components/schemas/ResignMove'
      discriminator:
        propertyName: type
        mapping:
          play: '#/components/schemas/PlayMove'
          deal: '#/components/schemas/DealMove'
          clean_ice: '#/components/schemas/CleanIceMove'
          resign: '#/components/schemas/ResignMove'
    MoveMessage:
      type: object
      properties:
        id:
          description: Your own name for this message. It comes back in the answer.
          type:
          - string
          - number
          - 'null'
          maxLength: 128
        type:
          type: string
          enum:
          - move
        match_id:
          type: string
        move:
          $ref: '#/components/schemas/Move'
        key:
          type: string
          description: As the Idempotency-Key header.
      required:
      - match_id
      - move
      - type
      additionalProperties: false
      description: Make a move, or resign.
    MoveResult:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
          description: The events of this move.
        match:
          $ref: '#/components/schemas/Match'
      required:
      - events
      - match
      examples:
      - events:
        - version: 6
          at: '2026-03-01T19:30:03.000Z'
          type: card_played
          seat: 0
          card: JS
          call: block
          substitute: null
        match:
          id: k3v7qz2m5x6b4nd7wy2a
          ruleset: classic
          options: {}
          status: playing
          version: 6
          period: 1
          leader: 2
          turn: 1
          score:
            home: 0
            away: 0
          winner: null
          reason: null
          seats:
          - seat: 0
            team: home
            cards: 12
            hand:
            - 3H
            - 5H
            - 7H
            - QH
            - 3S
            - 5S
            - 6S
            - KS
            - 6D
            - 6C
            - TC
            - QC
            player:
              id: p6t2hd4c7r3j5fe2uq6s
              name: Home Ice
              avatar: moose
            bot: null
            guest: null
            invited: null
            stand_in: null
          - seat: 1
            team: away
            cards: 13
            hand: null
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            stand_in: null
          - seat: 2
            team: home
            cards: 12
            hand: null
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            stand_in: null
          - seat: 3
            team: away
            cards: 12
            hand: null
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            stand_in: null
          played:
          - JC
          - 9C
          - JS
          table:
          - JC
          - 9C
          - JS
          match_rank: null
          last_play:
            seat: 0
            card: JS
            call: block
          legal_moves: []
          seed: null
          deadline: null
          turn_seconds: null
          countries:
            home: CA
            away: US
          scripted: false
          commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
          imported: false
          visibility: unlisted
          creator: p6t2hd4c7r3j5fe2uq6s
          tournament: null
          rematch_of: null
          branched_from: null
          created_at: '2026-03-01T19:30:00.000Z'
    Named:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
      required:
      - avatar
      - entrant
      - label
      - name
      - real_name
    NewClose:
      type: object
      properties:
        closes_at:
          type:
          - string
          - 'null'
          description: With null, it waits to be closed by hand. A date alone means the end of that day in UTC.
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
      required:
      - closes_at
      additionalProperties: false
    NewEntry:
      type: object
      properties:
        submission:
          type: string
          description: The id of one of your own.
      required:
      - submission
      additionalProperties: false
    NewFork:
      type: object
      properties:
        seats:
          type:
          - array
          - 'null'
          minItems: 4
          maxItems: 4
          description: Each is `me`, `open`, `bot:NAME`, or else `player:ID` or `@HANDLE`, which keeps the seat for that player. Seats 0 and 2 are home. The default is you and three `counter` bots.
          examples:
          - - me
            - bot:counter
            - bot:counter
            - bot:counter
          items:
            type: string
            description: Who sits there.
            pattern: ^(me|open|(bot|player):[A-Za-z0-9_.-]{1,64}|@[A-Za-z0-9_.-]{1,64})$
        turn_seconds:
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 1209600.0
          description: A clock for each move. At a missed deadline a plain bot moves instead.
        visibility:
          type:
          - string
          - 'null'
          enum:
          - unlisted
          - public
          - null
          description: '`unlisted`, the default, is open to anyone who has its id.'
        metadata:
          type:
          - object
          - 'null'
          description: 'Your client''s own data: at most 2,048 bytes as compact JSON, and 8 levels deep. Whoever can see the match can read it.'
          examples:
          - room: blue line
          additionalProperties: {}
        at:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The version to play on from.
          examples:
          - 40
      required:
      - at
      additionalProperties: false
    NewLadder:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        ruleset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - pub
          - null
          description: The default is `classic`.
        options:
          anyOf:
          - $ref: '#/components/schemas/Options'
          - type: 'null'
        registration:
          type:
          - string
          - 'null'
          enum:
          - invited
          - open
          - null
          description: With `open`, anyone who has the id may join.
        visibility:
          type:
          - string
          - 'null'
          enum:
          - unlisted
          - public
          - private
          - null
          description: '`unlisted`, the default, is open to anyone who has its id. `private` is for its members and staff alone.'
        move_fuel:
          type:
          - integer
          - 'null'
          minimum: 1000000
          maximum: 25000000000
          description: An uploaded bot's fuel for a move. The default is 2,500,000,000.
        memory_mb:
          type:
          - integer
          - 'null'
          minimum: 32
          maximum: 512
          description: An uploaded bot's memory for a seat. The default is 128.
        final_matches:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 10000
          description: For each version in the final. The default is 400.
        baseline_pairs:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Against each baseline at the close. The default is 100.
        closes_at:
          type:
          - string
          - 'null'
          description: It closes by itself at this time. A date alone means the end of that day in UTC.
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        house_bots:
          type:
          - array
          - 'null'
          description: The default is all but the expert. `bot:greedy` always takes part.
          items:
            type: string
            enum:
            - bot:random
            - bot:greedy
            - bot:counter
            - bot:expert
        baselines:
          type:
          - array
          - 'null'
          minItems: 1
          maxItems: 8
          description: 'What every entry is scored against: house bots, or the ids of your own uploads, whose source stays private. The default is the house bots.'
          items:
            type: string
        accounts_from:
          type:
          - string
          - 'null'
          description: An earlier contest of yours, whose students, teams and assistants are carried over. A ladder's terms, such as its baselines, become the defaults, but for its name and close.
      additionalProperties: false
    NewMatch:
      type: object
      properties:
        seats:
          type:
          - array
          - 'null'
          minItems: 4
          maxItems: 4
          description: Each is `me`, `open`, `bot:NAME`, or else `player:ID` or `@HANDLE`, which keeps the seat for that player. Seats 0 and 2 are home. The default is you and three `counter` bots.
          examples:
          - - me
            - bot:counter
            - bot:counter
            - bot:counter
          items:
            type: string
            description: Who sits there.
            pattern: ^(me|open|(bot|player):[A-Za-z0-9_.-]{1,64}|@[A-Za-z0-9_.-]{1,64})$
        turn_seconds:
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 1209600.0
          description: A clock for each move. At a missed deadline a plain bot moves instead.
        visibility:
          type:
          - string
          - 'null'
          enum:
          - unlisted
          - public
          - null
          description: '`unlisted`, the default, is open to anyone who has its id.'
        metadata:
          type:
          - object
          - 'null'
          description: 'Your client''s own data: at most 2,048 bytes as compact JSON, and 8 levels deep. Whoever can see the match can read it.'
          examples:
          - room: blue line
          additionalProperties: {}
        ruleset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - pub
          - null
          description: The default is `classic`.
        options:
          anyOf:
          - $ref: '#/components/schemas/Options'
          - type: 'null'
        countries:
          description: The default is your settings'.
          anyOf:
          - $ref: '#/components/schemas/CountryChoice'
          - type: 'null'
        seed:
          type:
          - string
          - 'null'
          description: Any text. It makes the match scripted.
          maxLength: 256
        decks:
          type:
          - array
          - 'null'
          maxItems: 13
          description: The decks of the first periods. They make the match scripted.
          items:
            type: array
            minItems: 52
            maxItems: 52
            uniqueItems: true
            items:
              type: string
              description: Rank then suit. `10h` and `10♥` are read as `TH`.
              examples:
              - TH
              pattern: ^[A2-9TJQK][HSDC]$
      additionalProperties: false
    NewMemberName:
      type: object
      properties:
        entrant:
          type: string
          description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        name:
          type: string
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
      required:
      - entrant
      - name
      additionalProperties: false
    NewPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        avatar:
          type: string
        bot:
          type: boolean
        created_at:
          type: string
          format: date-time
        token:
          type: string
          description: Shown only this once. The server keeps a digest.
      required:
      - avatar
      - bot
      - created_at
      - id
      - name
      - token
      examples:
      - id: p6t2hd4c7r3j5fe2uq6s
        name: Home Ice
        avatar: moose
        bot: false
        created_at: '2026-03-01T19:30:00.000Z'
        token: ch_...
    NewSeat:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
          description: The seat to move to.
      required:
      - seat
      additionalProperties: false
    NewStart:
      type: object
      properties:
        starts_at:
          type:
          - string
          - 'null'
          description: With null, it waits to be started by hand. A date alone means the end of that day in UTC.
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
      required:
      - starts_at
      additionalProperties: false
    NewToken:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: Whether this request was made with it.
        scopes:
          type: array
          items:
            type: string
            enum:
            - read
            - play
            - settings
            - bots
            - organise
            - account
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
        app:
          type:
          - string
          - 'null'
          description: The origin of the app that got it through OAuth.
        derived:
          type: integer
          description: How many students' tokens end if it is revoked. Only a class that an older release enrolled has any.
        token:
          type: string
          description: Shown only this once.
      required:
      - app
      - created_at
      - current
      - derived
      - expires_at
      - id
      - name
      - scopes
      - token
    NewTournament:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 100
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        ruleset:
          type:
          - string
          - 'null'
          enum:
          - classic
          - pub
          - null
          description: The default is `classic`.
        options:
          anyOf:
          - $ref: '#/components/schemas/Options'
          - type: 'null'
        registration:
          type:
          - string
          - 'null'
          enum:
          - invited
          - open
          - null
          description: With `open`, anyone who has the id may join.
        visibility:
          type:
          - string
          - 'null'
          enum:
          - unlisted
          - public
          - private
          - null
          description: '`unlisted`, the default, is open to anyone who has its id. `private` is for its members and staff alone.'
        move_fuel:
          type:
          - integer
          - 'null'
          minimum: 1000000
          maximum: 25000000000
          description: An uploaded bot's fuel for a move. The default is 2,500,000,000.
        memory_mb:
          type:
          - integer
          - 'null'
          minimum: 32
          maximum: 512
          description: An uploaded bot's memory for a seat. The default is 128.
        format:
          type:
          - string
          - 'null'
          enum:
          - round_robin
          - swiss
          - knockout
          - head_to_head
          - null
          description: The default is `round_robin`.
        entrants:
          type:
          - array
          - 'null'
          description: In seeding order. A player is invited, and plays only after joining. You need no invitation to your own tournament.
          items:
            type: string
            description: '`bot:NAME`, `player:ID`, `@HANDLE` or `me`.'
            pattern: ^(me|(bot|player):[A-Za-z0-9_.-]{1,64}|@[A-Za-z0-9_.-]{1,64})$
        matches_per_pairing:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 2147483647
          description: The default is 10. With `sprt`, the most.
          multipleOf: 2
        rounds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 256
          description: 'For `swiss`: log2 of the entrants.'
        sprt:
          description: 'For `head_to_head`: stop early.'
          anyOf:
          - $ref: '#/components/schemas/SequentialTestTerms'
          - type: 'null'
        seed:
          type:
          - string
          - 'null'
          description: Any text. It fixes every deal, unless someone plays remotely.
          maxLength: 256
        partner:
          type:
          - string
          - 'null'
          description: The house bot that partners every entrant, or `self` for each to hold both seats. The default is `bot:counter` if someone plays remotely, and otherwise `self`.
          examples:
          - bot:counter
          pattern: ^(self|(bot|player):[A-Za-z0-9_.-]{1,64})$
        turn_seconds:
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 1209600.0
          description: 'A player''s clock for each move. There always is one: by default 10 s.'
        matches_at_once:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 64
          description: The most for one player. The default is 4.
        max_entrants:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 2147483647
          description: The default is as many as fit.
        starts_at:
          type:
          - string
          - 'null'
          description: It starts by itself at this time. A date alone means the end of that day in UTC.
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
        uploads_only:
          type:
          - boolean
          - 'null'
          description: Whether a member with no accepted bot at the start is left out, or plays remotely. By default, once anyone has handed in, only those who are there to play do.
        accounts_from:
          type:
          - string
          - 'null'
          description: An earlier contest of yours. Everyone from its rosters is entered, and keeps their token.
      additionalProperties: false
    Nothing:
      type: object
      properties: {}
      additionalProperties: false
    Notice:
      oneOf:
      - $ref: '#/components/schemas/InvitedNotice'
      - $ref: '#/components/schemas/RematchOfferedNotice'
      - $ref: '#/components/schemas/InvitationClosedNotice'
      - $ref: '#/components/schemas/InvitationDeclinedNotice'
      - $ref: '#/components/schemas/MatchStartedNotice'
      - $ref: '#/components/schemas/SeatTakenOverNotice'
      - $ref: '#/components/schemas/MatchEndedNotice'
      - $ref: '#/components/schemas/TournamentInvitedNotice'
      - $ref: '#/components/schemas/TournamentInvitationClosedNotice'
      - $ref: '#/components/schemas/TournamentStartedNotice'
      - $ref: '#/components/schemas/TournamentEndedNotice'
      - $ref: '#/components/schemas/TournamentReopenedNotice'
      - $ref: '#/components/schemas/TournamentLinkUsedNotice'
      - $ref: '#/components/schemas/LadderInvitedNotice'
      - $ref: '#/components/schemas/LadderInvitationClosedNotice'
      - $ref: '#/components/schemas/LadderStartedNotice'
      - $ref: '#/components/schemas/LadderEndedNotice'
      - $ref: '#/components/schemas/RatingSettledNotice'
      - $ref: '#/components/schemas/LadderLinkUsedNotice'
      - $ref: '#/components/schemas/SubmissionAcceptedNotice'
      - $ref: '#/components/schemas/SubmissionRejectedNotice'
      discriminator:
        propertyName: kind
        mapping:
          invited: '#/components/schemas/InvitedNotice'
          rematch_offered: '#/components/schemas/RematchOfferedNotice'
          invitation_closed: '#/components/schemas/InvitationClosedNotice'
          invitation_declined: '#/components/schemas/InvitationDeclinedNotice'
          match_started: '#/components/schemas/MatchStartedNotice'
          seat_taken_over: '#/components/schemas/SeatTakenOverNotice'
          match_ended: '#/components/schemas/MatchEndedNotice'
          tournament_invited: '#/components/schemas/TournamentInvitedNotice'
          tournament_invitation_closed: '#/components/schemas/TournamentInvitationClosedNotice'
          tournament_started: '#/components/schemas/TournamentStartedNotice'
          tournament_ended: '#/components/schemas/TournamentEndedNotice'
          tournament_reopened: '#/components/schemas/TournamentReopenedNotice'
          tournament_link_used: '#/components/schemas/TournamentLinkUsedNotice'
          ladder_invited: '#/components/schemas/LadderInvitedNotice'
          ladder_invitation_closed: '#/components/schemas/LadderInvitationClosedNotice'
          ladder_started: '#/components/schemas/LadderStartedNotice'
          ladder_ended: '#/components/schemas/LadderEndedNotice'
          rating_settled: '#/components/schemas/RatingSettledNotice'
          ladder_link_used: '#/components/schemas/LadderLinkUsedNotice'
          submission_accepted: '#/components/schemas/SubmissionAcceptedNotice'
          submission_rejected: '#/components/schemas/SubmissionRejectedNotice'
    NoticeMessage:
      oneOf:
      - $ref: '#/components/schemas/InvitedNoticeMessage'
      - $ref: '#/components/schemas/RematchOfferedNoticeMessage'
      - $ref: '#/components/schemas/InvitationClosedNoticeMessage'
      - $ref: '#/components/schemas/InvitationDeclinedNoticeMessage'
      - $ref: '#/components/schemas/MatchStartedNoticeMessage'
      - $ref: '#/components/schemas/SeatTakenOverNoticeMessage'
      - $ref: '#/components/schemas/MatchEndedNoticeMessage'
      - $ref: '#/components/schemas/TournamentInvitedNoticeMessage'
      - $ref: '#/components/schemas/TournamentInvitationClosedNoticeMessage'
      - $ref: '#/components/schemas/TournamentStartedNoticeMessage'
      - $ref: '#/components/schemas/TournamentEndedNoticeMessage'
      - $ref: '#/components/schemas/TournamentReopenedNoticeMessage'
      - $ref: '#/components/schemas/TournamentLinkUsedNoticeMessage'
      - $ref: '#/components/schemas/LadderInvitedNoticeMessage'
      - $ref: '#/components/schemas/LadderInvitationClosedNoticeMessage'
      - $ref: '#/components/schemas/LadderStartedNoticeMessage'
      - $ref: '#/components/schemas/LadderEndedNoticeMessage'
      - $ref: '#/components/schemas/RatingSettledNoticeMessage'
      - $ref: '#/components/schemas/LadderLinkUsedNoticeMessage'
      - $ref: '#/components/schemas/SubmissionAcceptedNoticeMessage'
      - $ref: '#/components/schemas/SubmissionRejectedNoticeMessage'
      discriminator:
        propertyName: kind
        mapping:
          invited: '#/components/schemas/InvitedNoticeMessage'
          rematch_offered: '#/components/schemas/RematchOfferedNoticeMessage'
          invitation_closed: '#/components/schemas/InvitationClosedNoticeMessage'
          invitation_declined: '#/components/schemas/InvitationDeclinedNoticeMessage'
          match_started: '#/components/schemas/MatchStartedNoticeMessage'
          seat_taken_over: '#/components/schemas/SeatTakenOverNoticeMessage'
          match_ended: '#/components/schemas/MatchEndedNoticeMessage'
          tournament_invited: '#/components/schemas/TournamentInvitedNoticeMessage'
          tournament_invitation_closed: '#/components/schemas/TournamentInvitationClosedNoticeMessage'
          tournament_started: '#/components/schemas/TournamentStartedNoticeMessage'
          tournament_ended: '#/components/schemas/TournamentEndedNoticeMessage'
          tournament_reopened: '#/components/schemas/TournamentReopenedNoticeMessage'
          tournament_link_used: '#/components/schemas/TournamentLinkUsedNoticeMessage'
          ladder_invited: '#/components/schemas/LadderInvitedNoticeMessage'
          ladder_invitation_closed: '#/components/schemas/LadderInvitationClosedNoticeMessage'
          ladder_started: '#/components/schemas/LadderStartedNoticeMessage'
          ladder_ended: '#/components/schemas/LadderEndedNoticeMessage'
          rating_settled: '#/components/schemas/RatingSettledNoticeMessage'
          ladder_link_used: '#/components/schemas/LadderLinkUsedNoticeMessage'
          submission_accepted: '#/components/schemas/SubmissionAcceptedNoticeMessage'
          submission_rejected: '#/components/schemas/SubmissionRejectedNoticeMessage'
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
      required:
      - type
    NoticePage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
        next:
          type:
          - string
          - 'null'
          description: The same as `cursor` if more is there now, or else null.
        cursor:
          type: string
          description: Pass as `after` to go on, even if this page is empty.
      required:
      - cursor
      - items
      - next
    Options:
      type: object
      properties:
        puck_lapses:
          type: boolean
      additionalProperties: false
    PaceChanged:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - pace_changed
        turn_seconds:
          type: number
        matches_at_once:
          type: integer
      required:
      - at
      - matches_at_once
      - turn_seconds
      - type
      - version
      description: These terms hold for the matches that begin from now on.
    Pairing:
      type: object
      properties:
        slot:
          type: integer
        entrants:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type:
            - string
            - 'null'
        points:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: number
        goals:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: integer
        played:
          type: integer
        total:
          type: integer
        winner:
          type:
          - string
          - 'null'
      required:
      - entrants
      - goals
      - played
      - points
      - slot
      - total
      - winner
      description: With a bye the second entrant is null. A knockout's slot s feeds the next round's s // 2.
    PairsTested:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - pairs_tested
        pairs:
          type: array
          minItems: 5
          maxItems: 5
          items:
            type: integer
        llr:
          type: number
        verdict:
          type:
          - string
          - 'null'
          enum:
          - h0
          - h1
          - null
      required:
      - at
      - llr
      - pairs
      - type
      - verdict
      - version
      description: Where the sequential test stands.
    Pending:
      type: object
      properties:
        status:
          type: string
          enum:
          - pending
      required:
      - status
    PeriodEnded:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - period_ended
        period:
          type: integer
        score:
          $ref: '#/components/schemas/Score'
      required:
      - at
      - period
      - score
      - type
      - version
      description: All 52 cards were played. `score` is that of the match so far.
      examples:
      - version: 56
        at: '2026-03-01T19:30:52.000Z'
        type: period_ended
        period: 1
        score:
          home: 5
          away: 5
    PeriodMargin:
      type: object
      properties:
        period:
          type: integer
        seating:
          type: number
        deal:
          type: number
        decisions:
          type: number
        remainder:
          type: number
        error:
          $ref: '#/components/schemas/MarginError'
      required:
      - deal
      - decisions
      - error
      - period
      - remainder
      - seating
      description: The parts of home's goals less away's in one period.
    PeriodStarted:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - period_started
        period:
          type: integer
        leader:
          type: integer
          minimum: 0
          maximum: 3
      required:
      - at
      - leader
      - period
      - type
      - version
      description: A new deck and an empty table.
      examples:
      - version: 2
        at: '2026-03-01T19:30:00.000Z'
        type: period_started
        period: 1
        leader: 2
    Permission:
      type: object
      properties:
        scope:
          type: string
          enum:
          - read
          - play
          - settings
          - bots
          - organise
          - account
        meaning:
          type: string
      required:
      - meaning
      - scope
    PingMessage:
      type: object
      properties:
        id:
          description: Your own name for this message. It comes back in the answer.
          type:
          - string
          - number
          - 'null'
          maxLength: 128
        type:
          type: string
          enum:
          - ping
      required:
      - type
      additionalProperties: false
      description: Ask for an answer, which gives the cursor of your feed.
    PlayAnalysis:
      type: object
      properties:
        version:
          type: integer
        seat:
          type: integer
          minimum: 0
          maximum: 3
        card:
          $ref: '#/components/schemas/Card'
        best:
          $ref: '#/components/schemas/Card'
        loss:
          type: number
        noise:
          type: number
        mistake:
          type: boolean
      required:
      - best
      - card
      - loss
      - mistake
      - noise
      - seat
      - version
      description: One card. `loss` is in expected goals, and is a mistake only if it exceeds `noise`.
    PlayMove:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: Needed only if several of your seats could make the move.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The version that you saw. With it, the move is safe to send again.
        type:
          type: string
          enum:
          - play
        card:
          type: string
          description: Rank then suit. `10h` and `10♥` are read as `TH`.
          examples:
          - TH
          pattern: ^[A2-9TJQK][HSDC]$
      required:
      - card
      - type
      additionalProperties: false
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        avatar:
          type: string
        bot:
          type: boolean
        created_at:
          type: string
          format: date-time
      required:
      - avatar
      - bot
      - created_at
      - id
      - name
      examples:
      - id: p6t2hd4c7r3j5fe2uq6s
        name: Home Ice
        avatar: moose
        bot: false
        created_at: '2026-03-01T19:30:00.000Z'
    Presence:
      type: object
      properties:
        entrants:
          type: array
          items:
            $ref: '#/components/schemas/EntrantPresence'
      required:
      - entrants
      description: In seeding order.
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: 'Stable: this is what a program should look at.'
        detail:
          type: string
          description: What went wrong and what to do, for a person.
        errors:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: By field.
        request_id:
          type: string
          description: Also in the X-Request-ID header and the server's log.
      required:
      - code
      - detail
      - request_id
      - status
      - title
      - type
      description: An error (RFC 9457).
    Profile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        avatar:
          type: string
      required:
      - avatar
      - id
      - name
      description: A player or a bot, as others see them.
    ProviderAnswer:
      type: object
      properties:
        attempt:
          type: string
        answer:
          type: string
          description: The query that the browser came back with.
      required:
      - answer
      - attempt
      additionalProperties: false
    ProviderSignIn:
      type: object
      properties:
        device:
          type: string
          description: Any text. It need not be unique. The default is `"signed in"`.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        attempt:
          type: string
        answer:
          type: string
          description: The query that the browser came back with.
        contest_id:
          type: string
          description: Sign in as your row of this contest's roster.
        name:
          type: string
          description: Any text. It need not be unique. The default is `"Player"`.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
      required:
      - answer
      - attempt
      additionalProperties: false
    PubBoard:
      type: object
      properties:
        ruleset:
          type: string
          enum:
          - pub
        puck:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - null
          description: The team that has the puck. Null means loose.
        ice:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: The face-up pile, with the top card last.
        run:
          type: integer
          description: How many cards of one rank lie in a row on top of the ice.
        dealer:
          type: integer
          minimum: 0
          maximum: 3
        skippy:
          type: integer
          minimum: 0
          maximum: 3
        hand_sizes:
          type: array
          items:
            type: integer
          description: The sizes of this period's hands so far.
      required:
      - dealer
      - hand_sizes
      - ice
      - puck
      - ruleset
      - run
      - skippy
      description: What lies on a pub table. A PubMatch has all of these fields.
    PubMatch:
      type: object
      properties:
        id:
          type: string
        ruleset:
          type: string
          enum:
          - pub
        status:
          type: string
          enum:
          - waiting
          - playing
          - finished
          - abandoned
        version:
          type: integer
          description: The number of events so far. Send it with a move.
        score:
          $ref: '#/components/schemas/Score'
        winner:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - draw
          - null
        reason:
          type:
          - string
          - 'null'
          enum:
          - full_time
          - sudden_death
          - overtime_limit
          - resignation
          - forfeit
          - cancelled
          - idle
          - null
        seats:
          type: array
          items:
            $ref: '#/components/schemas/PubSeat'
        metadata:
          type: object
          additionalProperties: {}
          description: What its creator's client stored, if anything.
        deadline:
          type:
          - string
          - 'null'
          format: date-time
          description: When the turn runs out.
        turn_seconds:
          type:
          - number
          - 'null'
        countries:
          $ref: '#/components/schemas/Countries'
        scripted:
          type: boolean
          description: The deal was known, so statistics leave it out.
        commitment:
          type: string
          description: The SHA-256 of the seed, in hex.
        imported:
          type: boolean
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        creator:
          type:
          - string
          - 'null'
          description: The id of the player who created it.
        tournament:
          type:
          - string
          - 'null'
          description: The id of its tournament.
        rematch_of:
          type:
          - string
          - 'null'
          description: The id of the match before it.
        branched_from:
          type:
          - string
          - 'null'
          description: The id of the match that this one branches from.
        created_at:
          type: string
          format: date-time
        ladder:
          type: string
          description: The id of its ladder.
        options:
          $ref: '#/components/schemas/PubOptions'
        period:
          type: integer
          description: From 1, and 0 before the start.
        leader:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: The seat that played, or plays, this period's first card.
        turn:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: The seat that play waits for.
        played:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: This period's cards in order, from `leader` round the table.
        last_play:
          anyOf:
          - $ref: '#/components/schemas/LastPlay'
          - type: 'null'
          description: It outlives the end of a period.
        seed:
          type:
          - string
          - 'null'
          description: Null until the match is over.
        puck:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - null
          description: The team that has the puck. Null means loose.
        ice:
          type: array
          items:
            $ref: '#/components/schemas/Card'
          description: The face-up pile, with the top card last.
        run:
          type: integer
          description: How many cards of one rank lie in a row on top of the ice.
        dealer:
          type: integer
          minimum: 0
          maximum: 3
        skippy:
          type: integer
          minimum: 0
          maximum: 3
        hand_sizes:
          type: array
          items:
            type: integer
          description: The sizes of this period's hands so far.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/LegalMove'
          description: What the caller may post now, exactly as listed. `resign` is never listed.
      required:
      - branched_from
      - commitment
      - countries
      - created_at
      - creator
      - deadline
      - dealer
      - hand_sizes
      - ice
      - id
      - imported
      - last_play
      - leader
      - legal_moves
      - options
      - period
      - played
      - puck
      - reason
      - rematch_of
      - ruleset
      - run
      - score
      - scripted
      - seats
      - seed
      - skippy
      - status
      - tournament
      - turn
      - turn_seconds
      - version
      - visibility
      - winner
      description: A pub match as the caller may see it.
      examples:
      - id: k3v7qz2m5x6b4nd7wy2a
        ruleset: pub
        options:
          puck_lapses: false
        status: playing
        version: 10
        period: 1
        leader: 0
        turn: 0
        score:
          home: 0
          away: 0
        winner: null
        reason: null
        seats:
        - seat: 0
          team: home
          cards: 4
          hand:
          - 8H
          - 7S
          - 5D
          - 8D
          drinks: 0
          shotguns: 0
          touched_ice: false
          player:
            id: p6t2hd4c7r3j5fe2uq6s
            name: Home Ice
            avatar: moose
          bot: null
          guest: null
          invited: null
          stand_in: null
        - seat: 1
          team: away
          cards: 4
          hand: null
          drinks: 1
          shotguns: 0
          touched_ice: false
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        - seat: 2
          team: home
          cards: 4
          hand: null
          drinks: 0
          shotguns: 0
          touched_ice: false
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        - seat: 3
          team: away
          cards: 4
          hand: null
          drinks: 1
          shotguns: 0
          touched_ice: false
          player: null
          bot:
            id: counter
            name: Counter
            avatar: owl
          guest: null
          invited: null
          stand_in: null
        played:
        - 7C
        - KC
        - JS
        - AD
        puck: home
        ice:
        - 7C
        - KC
        - JS
        - AD
        run: 1
        dealer: 3
        skippy: 1
        hand_sizes:
        - 5
        last_play:
          seat: 3
          card: AD
          call: null
        legal_moves:
        - type: play
          seat: 0
          card: 8H
        - type: play
          seat: 0
          card: 7S
        - type: play
          seat: 0
          card: 5D
        - type: play
          seat: 0
          card: 8D
        seed: null
        deadline: null
        turn_seconds: null
        countries:
          home: CA
          away: US
        scripted: false
        commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
        imported: false
        visibility: unlisted
        creator: p6t2hd4c7r3j5fe2uq6s
        tournament: null
        rematch_of: null
        branched_from: null
        created_at: '2026-03-01T19:30:00.000Z'
    PubOptions:
      type: object
      properties:
        puck_lapses:
          type: boolean
      required:
      - puck_lapses
    PubSeat:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        team:
          type: string
          enum:
          - home
          - away
        player:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The player who holds the seat.
        bot:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The bot that holds the seat.
        guest:
          type:
          - string
          - 'null'
          description: In an imported match, the name of whoever sat here.
        invited:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The player for whom this empty seat is kept.
        stand_in:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The bot that plays while the seat's player is absent.
        cards:
          type: integer
          description: How many cards the seat holds.
        hand:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Card'
          description: Null unless the caller holds the seat.
        drinks:
          type: integer
        shotguns:
          type: integer
        touched_ice:
          type: boolean
          description: Whether the seat has touched the ice since the last deal.
      required:
      - bot
      - cards
      - drinks
      - guest
      - hand
      - invited
      - player
      - seat
      - shotguns
      - stand_in
      - team
      - touched_ice
    PuckMoved:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - puck_moved
        puck:
          type:
          - string
          - 'null'
          enum:
          - home
          - away
          - null
      required:
      - at
      - puck
      - type
      - version
      description: A team took the puck, or it came loose (null).
      examples:
      - version: 8
        at: '2026-03-01T19:30:04.000Z'
        type: puck_moved
        puck: home
    QrRequest:
      type: object
      properties:
        text:
          type: string
          minLength: 1
          maxLength: 300
          description: A link.
          examples:
          - https://example.org
          pattern: ^[ -~]*$
      required:
      - text
      additionalProperties: false
    Rank:
      type: string
      enum:
      - A
      - '2'
      - '3'
      - '4'
      - '5'
      - '6'
      - '7'
      - '8'
      - '9'
      - T
      - J
      - Q
      - K
    RatingSettledNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - rating_settled
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
        submission_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - submission_id
      description: The rating of your version is no longer provisional.
    RatingSettledNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - rating_settled
        at:
          type: string
          format: date-time
        ladder_id:
          type: string
        submission_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - ladder_id
      - submission_id
      - type
      description: The rating of your version is no longer provisional.
    RatingsSettled:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - ratings_settled
      required:
      - at
      - type
      - version
      description: The ratings take in every result, and nothing is left to play until an entry comes.
    Record:
      type: object
      properties:
        matches:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        left:
          type: integer
        goals_for:
          type: integer
        goals_against:
          type: integer
        win_streak:
          type: integer
        best_win_streak:
          type: integer
        calls:
          type: object
          additionalProperties:
            type: integer
      required:
      - best_win_streak
      - calls
      - draws
      - goals_against
      - goals_for
      - left
      - losses
      - matches
      - win_streak
      - wins
      description: 'A player''s or a bot''s record in one rule set. Goals are the team''s, and calls its own.


        `left` counts the matches that a stand-in played for them, which are neither won nor lost.'
    RefusedMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - refused
        id:
          type:
          - string
          - number
          - 'null'
          maxLength: 128
          description: That of your message. Null if it had none, or this answers no message.
        problem:
          $ref: '#/components/schemas/Problem'
        retry_after:
          type: integer
          description: Seconds to wait.
        match_id:
          type: string
          description: A match that was removed.
        tournament_id:
          type: string
          description: A tournament that was removed.
        ladder_id:
          type: string
          description: A ladder that was removed.
      required:
      - id
      - problem
      - type
      description: Your message was not carried out, or something that you follow is gone.
    Registration:
      type: object
      properties:
        name:
          type: string
          description: Any text. It need not be unique.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        bot:
          type: boolean
          description: Whether a program plays on this account. The default is `false`.
      required:
      - name
      additionalProperties: false
    RematchOffer:
      type: object
      properties:
        match:
          anyOf:
          - $ref: '#/components/schemas/MatchSummary'
          - type: 'null'
          description: Null if none.
      required:
      - match
    RematchOfferedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - rematch_offered
        at:
          type: string
          format: date-time
        match_id:
          type: string
        rematch_of:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - rematch_of
      description: A seat in this rematch is kept for you.
    RematchOfferedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - rematch_offered
        at:
          type: string
          format: date-time
        match_id:
          type: string
        rematch_of:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - rematch_of
      - type
      description: A seat in this rematch is kept for you.
    Replay:
      type: object
      properties:
        format:
          type: integer
          description: The version of this file format.
          examples:
          - 1
        id:
          type:
          - string
          - 'null'
        names:
          type: object
          additionalProperties:
            type: string
          description: By player id.
        events:
          type: array
          items:
            $ref: '#/components/schemas/Event'
      required:
      - events
      - format
      description: A whole match with nothing hidden.
      examples:
      - format: 1
        id: k3v7qz2m5x6b4nd7wy2a
        names:
          p6t2hd4c7r3j5fe2uq6s: Home Ice
        events:
        - version: 1
          at: '2026-03-01T19:30:00.000Z'
          type: match_created
          ruleset: classic
          options: {}
          seed: face-off
          decks: null
          scripted: false
          seats:
          - player:p6t2hd4c7r3j5fe2uq6s
          - bot:counter
          - bot:counter
          - bot:counter
          countries:
            home: CA
            away: US
          turn_seconds: null
          fault_limit: null
          visibility: unlisted
          creator: p6t2hd4c7r3j5fe2uq6s
          tournament: null
          rematch_of: null
          imported: false
          revision: 1
          commitment: f2c25a6c1ff2377608fa5fd9674f60fbb3c06c791d6981b5be8de5904b7d2012
        - version: 2
          at: '2026-03-01T19:30:00.000Z'
          type: period_started
          period: 1
          leader: 2
        - version: 3
          at: '2026-03-01T19:30:00.000Z'
          type: cards_dealt
          size: 13
          hands:
          - - 3H
            - 5H
            - 7H
            - QH
            - 3S
            - 5S
            - 6S
            - JS
            - KS
            - 6D
            - 6C
            - TC
            - QC
          - - 2H
            - 4H
            - TH
            - AS
            - 2S
            - 8S
            - QS
            - AD
            - 4D
            - 7D
            - JD
            - KD
            - 2C
          - - 8H
            - 4S
            - 7S
            - 2D
            - 3D
            - 5D
            - 8D
            - TD
            - QD
            - AC
            - 5C
            - 7C
            - JC
          - - AH
            - 6H
            - 9H
            - JH
            - KH
            - 9S
            - TS
            - 9D
            - 3C
            - 4C
            - 8C
            - 9C
            - KC
        - version: 4
          at: '2026-03-01T19:30:01.000Z'
          type: card_played
          seat: 2
          card: JC
          call: block
          substitute: null
        - version: 5
          at: '2026-03-01T19:30:02.000Z'
          type: card_played
          seat: 3
          card: 9C
          call: null
          substitute: null
        - version: 6
          at: '2026-03-01T19:30:03.000Z'
          type: card_played
          seat: 0
          card: JS
          call: block
          substitute: null
        - version: 7
          at: '2026-03-01T19:30:09.000Z'
          type: team_resigned
          seat: 0
        - version: 8
          at: '2026-03-01T19:30:09.000Z'
          type: match_finished
          winner: away
          reason: resignation
          score:
            home: 0
            away: 0
    ResignMove:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: Needed only if several of your seats could make the move.
        version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 2147483647
          description: The version that you saw. With it, the move is safe to send again.
        type:
          type: string
          enum:
          - resign
      required:
      - type
      additionalProperties: false
    Roster:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RosterAccount'
        next:
          type:
          - string
          - 'null'
          description: 'Always null: the list is whole.'
        label_column:
          type:
          - string
          - 'null'
          description: The heading of the labels. Null with no file.
        name_column:
          type:
          - string
          - 'null'
          description: That of the public names. Null if none gave any.
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedRow'
          description: Each row that was not entered, and why.
        notes:
          type: array
          items:
            type: string
          description: Anything else that the organiser should know.
        team_column:
          type:
          - string
          - 'null'
          description: The heading of the teams, if any.
        likely_team_column:
          type:
          - string
          - 'null'
          description: One that looks like teams, and was not chosen.
      required:
      - items
      - label_column
      - likely_team_column
      - name_column
      - next
      - notes
      - skipped
      - team_column
    RosterAccount:
      type: object
      properties:
        label:
          type: string
        name:
          type: string
        id:
          type: string
        entrant:
          type: string
        token:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        team:
          type:
          - string
          - 'null'
      required:
      - entrant
      - id
      - label
      - name
      - real_name
      - team
      - token
      description: '`token` is null unless this request opened the account. For the others, make links.


        `id` is the student''s own account. `name` and `entrant` are their team''s, if they have one.'
    RosterMember:
      type: object
      properties:
        label:
          type: string
        name:
          type: string
        account:
          type: string
          enum:
          - new
          - carried
          - returning
          - entered
          - withdrawn
        real_name:
          type:
          - string
          - 'null'
        team:
          type:
          - string
          - 'null'
      required:
      - account
      - label
      - name
      - real_name
      - team
      description: '`account` says whether one would be opened, carried over, entered again or left as it is.'
    RosterPreview:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RosterMember'
        next:
          type:
          - string
          - 'null'
          description: 'Always null: the list is whole.'
        label_column:
          type:
          - string
          - 'null'
          description: The heading of the labels. Null with no file.
        name_column:
          type:
          - string
          - 'null'
          description: That of the public names. Null if none gave any.
        skipped:
          type: array
          items:
            $ref: '#/components/schemas/SkippedRow'
          description: Each row that was not entered, and why.
        notes:
          type: array
          items:
            type: string
          description: Anything else that the organiser should know.
        team_column:
          type:
          - string
          - 'null'
          description: The heading of the teams, if any.
        likely_team_column:
          type:
          - string
          - 'null'
          description: One that looks like teams, and was not chosen.
      required:
      - items
      - label_column
      - likely_team_column
      - name_column
      - next
      - notes
      - skipped
      - team_column
    Round:
      type: object
      properties:
        round:
          type: integer
        pairings:
          type: array
          items:
            $ref: '#/components/schemas/Pairing'
        byes:
          type: array
          items:
            type: string
      required:
      - byes
      - pairings
      - round
    RoundPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Round'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    RoundPaired:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - round_paired
        round:
          type: integer
        pairings:
          type: array
          items:
            type: array
            minItems: 2
            maxItems: 2
            items:
              type: string
        byes:
          type: array
          items:
            type: string
        annuls:
          type: array
          items:
            type: integer
      required:
      - annuls
      - at
      - byes
      - pairings
      - round
      - type
      - version
      description: Who meets whom. `annuls` names earlier pairings, by position from 0, that cease to count.
    SamePlay:
      type: object
      properties:
        entrants:
          type: array
          items:
            $ref: '#/components/schemas/Named'
        house_bots:
          type: array
          items:
            type: string
      required:
      - entrants
      - house_bots
      description: Entries that made the same moves throughout, and the house bots that would have too.
    SamePlayPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SamePlay'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    Score:
      type: object
      properties:
        home:
          type: integer
        away:
          type: integer
      required:
      - away
      - home
    SeatAnalysis:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        plays:
          type: integer
        loss:
          type: number
        mistakes:
          type: integer
      required:
      - loss
      - mistakes
      - plays
      - seat
      description: The totals of one seat's cards, those played for it by a substitute included.
    SeatChoice:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 3
          description: Which seat.
      additionalProperties: false
    SeatFilled:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - seat_filled
        seat:
          type: integer
          minimum: 0
          maximum: 3
        occupant:
          type: string
      required:
      - at
      - occupant
      - seat
      - type
      - version
      description: A player or a bot took a seat.
    SeatHandedOver:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - seat_handed_over
        seat:
          type: integer
          minimum: 0
          maximum: 3
        bot:
          type: string
      required:
      - at
      - bot
      - seat
      - type
      - version
      description: A bot plays for an absent player, who still owns the seat.
    SeatLog:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        submission:
          type: string
        name:
          type: string
        turns:
          type: array
          items:
            $ref: '#/components/schemas/LoggedTurn'
        truncated:
          type: boolean
      required:
      - name
      - seat
      - submission
      - truncated
      - turns
      description: One seat's turns that have something to show. Past the size limit it is `truncated`.
    SeatLogPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SeatLog'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    SeatMargin:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        decisions:
          type: number
        error:
          type: number
      required:
      - decisions
      - error
      - seat
      description: The goals that a seat's choices gained for its own team, against a card counter's.
    SeatOpened:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - seat_opened
        seat:
          type: integer
          minimum: 0
          maximum: 3
      required:
      - at
      - seat
      - type
      - version
      description: A player left a seat, or declined it, before the start.
    SeatReclaimed:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - seat_reclaimed
        seat:
          type: integer
          minimum: 0
          maximum: 3
      required:
      - at
      - seat
      - type
      - version
      description: The seat's owner is back.
    SeatSummary:
      type: object
      properties:
        seat:
          type: integer
          minimum: 0
          maximum: 3
        team:
          type: string
          enum:
          - home
          - away
        player:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The player who holds the seat.
        bot:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The bot that holds the seat.
        guest:
          type:
          - string
          - 'null'
          description: In an imported match, the name of whoever sat here.
        invited:
          anyOf:
          - $ref: '#/components/schemas/Profile'
          - type: 'null'
          description: The player for whom this empty seat is kept.
        left:
          type: boolean
          description: Whether its player left the match to a stand-in.
      required:
      - bot
      - guest
      - invited
      - left
      - player
      - seat
      - team
    SeatTakenOverNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - seat_taken_over
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      description: A stand-in has your seat, which you did not ask for.
    SeatTakenOverNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - seat_taken_over
        at:
          type: string
          format: date-time
        match_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - match_id
      - type
      description: A stand-in has your seat, which you did not ask for.
    SequentialTest:
      type: object
      properties:
        elo0:
          type: number
        elo1:
          type: number
        alpha:
          type: number
        beta:
          type: number
        lower:
          type: number
        upper:
          type: number
        llr:
          type: number
        pairs:
          type: array
          minItems: 5
          maxItems: 5
          items:
            type: integer
        verdict:
          type:
          - string
          - 'null'
          enum:
          - h0
          - h1
          - null
      required:
      - alpha
      - beta
      - elo0
      - elo1
      - llr
      - lower
      - pairs
      - upper
      - verdict
      description: It stops when `llr` leaves `lower` to `upper`. `pairs` counts scores of 0 to 2 points.
    SequentialTestTerms:
      type: object
      properties:
        elo0:
          type: number
          description: The first entrant's lead under h0. The default is 0.
          minimum: -1000
          maximum: 1000
        elo1:
          type: number
          description: Its lead under h1. The default is 20.
          minimum: -1000
          maximum: 1000
        alpha:
          type: number
          description: The chance of a false h1. The default is 0.05.
          exclusiveMinimum: 0
          exclusiveMaximum: 0.5
        beta:
          type: number
          description: The chance of a false h0. The default is 0.05.
          exclusiveMinimum: 0
          exclusiveMaximum: 0.5
      additionalProperties: false
    Server:
      type: object
      properties:
        version:
          type: string
          description: The release of Card Hockey.
        public_url:
          type:
          - string
          - 'null'
          description: Where other devices reach it, if known.
        open_registration:
          type: boolean
        skippy_seconds:
          type: number
          description: How long a bot that deals waits for Skippy.
        provider:
          type:
          - string
          - 'null'
          description: The name of its OpenID provider, if it has one.
      required:
      - open_registration
      - provider
      - public_url
      - skippy_seconds
      - version
    ServerMessage:
      oneOf:
      - $ref: '#/components/schemas/TurnMessage'
      - $ref: '#/components/schemas/EventsMessage'
      - $ref: '#/components/schemas/TournamentEventsMessage'
      - $ref: '#/components/schemas/LadderEventsMessage'
      - $ref: '#/components/schemas/NoticeMessage'
      - $ref: '#/components/schemas/ChangedMessage'
      - $ref: '#/components/schemas/AcceptedMessage'
      - $ref: '#/components/schemas/RefusedMessage'
      discriminator:
        propertyName: type
        mapping:
          turn: '#/components/schemas/TurnMessage'
          events: '#/components/schemas/EventsMessage'
          tournament_events: '#/components/schemas/TournamentEventsMessage'
          ladder_events: '#/components/schemas/LadderEventsMessage'
          notice: '#/components/schemas/NoticeMessage'
          changed: '#/components/schemas/ChangedMessage'
          accepted: '#/components/schemas/AcceptedMessage'
          refused: '#/components/schemas/RefusedMessage'
    Settings:
      type: object
      properties:
        name:
          type: string
          description: Any text. It need not be unique.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        avatar:
          type: string
          enum:
          - moose
          - beaver
          - bear
          - wolf
          - owl
          - fox
          - penguin
          - walrus
          - goalie
          - referee
          - robot
          - zamboni
        table_background:
          type: string
          enum:
          - ice
          - felt
          - wood
          - pond
          - arena
        card_back:
          type: string
          enum:
          - red
          - blue
          - puck
          - maple
          - stripes
        card_face:
          type: string
          enum:
          - plain
          - classic
        sound:
          type: boolean
        haptics:
          type: boolean
        penalty_minutes:
          type: boolean
          description: Word the pub game's drinks as penalty minutes.
        home_country:
          type: string
          enum:
          - CA
          - US
          - RU
          - FR
          - DE
          - CH
          - SE
          - SK
          - CZ
          - 'NO'
          - DK
          - FI
          description: The home side of the next match you create.
        away_country:
          type: string
          enum:
          - CA
          - US
          - RU
          - FR
          - DE
          - CH
          - SE
          - SK
          - CZ
          - 'NO'
          - DK
          - FI
          description: The away side. The two must differ.
      required:
      - avatar
      - away_country
      - card_back
      - card_face
      - haptics
      - home_country
      - name
      - penalty_minutes
      - sound
      - table_background
      examples:
      - name: Home Ice
        avatar: moose
        table_background: ice
        card_back: red
        card_face: classic
        sound: true
        haptics: true
        penalty_minutes: false
        home_country: CA
        away_country: US
    SettingsChange:
      type: object
      properties:
        name:
          type: string
          description: Any text. It need not be unique.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        avatar:
          type: string
          enum:
          - moose
          - beaver
          - bear
          - wolf
          - owl
          - fox
          - penguin
          - walrus
          - goalie
          - referee
          - robot
          - zamboni
        table_background:
          type: string
          enum:
          - ice
          - felt
          - wood
          - pond
          - arena
        card_back:
          type: string
          enum:
          - red
          - blue
          - puck
          - maple
          - stripes
        card_face:
          type: string
          enum:
          - plain
          - classic
        sound:
          type: boolean
        haptics:
          type: boolean
        penalty_minutes:
          type: boolean
          description: Word the pub game's drinks as penalty minutes.
        home_country:
          type: string
          enum:
          - CA
          - US
          - RU
          - FR
          - DE
          - CH
          - SE
          - SK
          - CZ
          - 'NO'
          - DK
          - FI
          description: The home side of the next match you create.
        away_country:
          type: string
          enum:
          - CA
          - US
          - RU
          - FR
          - DE
          - CH
          - SE
          - SK
          - CZ
          - 'NO'
          - DK
          - FI
          description: The away side. The two must differ.
      additionalProperties: false
    SignIn:
      type: object
      properties:
        device:
          type: string
          description: Any text. It need not be unique. The default is `"signed in"`.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        handle:
          type: string
        password:
          type: string
        code:
          type: string
      additionalProperties: false
      description: Give `handle` and `password`, or else a link's `code`. `device` names the new token.
    SignInLink:
      type: object
      properties:
        label:
          type: string
        real_name:
          type:
          - string
          - 'null'
        address:
          type:
          - string
          - 'null'
        link:
          type: string
        code:
          type: string
        expires_at:
          type: string
          format: date-time
        entrant:
          type: string
        name:
          type: string
      required:
      - address
      - code
      - entrant
      - expires_at
      - label
      - link
      - name
      - real_name
      description: '`link` signs the student in once, and opens the contest. So does `code`, for a program.'
    SignInLinkPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SignInLink'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    SizeChosen:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - size_chosen
        seat:
          type: integer
          minimum: 0
          maximum: 3
        size:
          type: integer
        substitute:
          type:
          - string
          - 'null'
          enum:
          - timeout
          - crash
          - illegal_move
          - stand_in
          - null
      required:
      - at
      - seat
      - size
      - substitute
      - type
      - version
      description: The dealer chose the size of the next hand.
      examples:
      - version: 3
        at: '2026-03-01T19:30:01.000Z'
        type: size_chosen
        seat: 3
        size: 5
        substitute: null
    SkippedFile:
      type: object
      properties:
        file:
          type: string
        reason:
          type: string
      required:
      - file
      - reason
    SkippedRow:
      type: object
      properties:
        line:
          type: integer
        text:
          type: string
        reason:
          type: string
      required:
      - line
      - reason
      - text
      description: A row that was not entered. `text` is how it begins.
    SocketTicket:
      type: object
      properties:
        ticket:
          type: string
        url:
          type: string
          description: The path to give a WebSocket.
        expires_at:
          type: string
          format: date-time
      required:
      - expires_at
      - ticket
      - url
    Standing:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        rank:
          type: integer
        points:
          type: number
        matches:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        forfeits:
          type: integer
        forfeit_wins:
          type: integer
        byes:
          type: integer
        goals_for:
          type: integer
        goals_against:
          type: integer
        rating:
          type:
          - number
          - 'null'
        rating_low:
          type:
          - number
          - 'null'
        rating_high:
          type:
          - number
          - 'null'
        submission:
          type:
          - string
          - 'null'
        sha256:
          type:
          - string
          - 'null'
      required:
      - avatar
      - byes
      - draws
      - entrant
      - forfeit_wins
      - forfeits
      - goals_against
      - goals_for
      - label
      - losses
      - matches
      - name
      - points
      - rank
      - rating
      - rating_high
      - rating_low
      - real_name
      - sha256
      - submission
      - wins
      description: '`forfeits` are among the losses, and `forfeit_wins` among the wins.


        The rating is in Elo, with a 95% interval. It is null until the entrant has a complete pair.

        `submission` is what the server played for a member. Only the staff get its `sha256`.'
    StartMoved:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - start_moved
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - at
      - starts_at
      - type
      - version
      description: The time at which it starts by itself was set, changed or cleared.
    Statistics:
      type: object
      properties:
        classic:
          $ref: '#/components/schemas/Record'
        pub:
          $ref: '#/components/schemas/Record'
      required:
      - classic
      - pub
    Student:
      type: object
      properties:
        entrant:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
      required:
      - entrant
      - label
      - real_name
      description: '`entrant` is their own account. A teammate is not shown their `label`.'
    Submission:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        owner:
          type: string
          description: A player's id.
        sha256:
          type: string
          description: Of the file.
        size:
          type: integer
          description: Of the file, in bytes.
        status:
          type: string
          enum:
          - checking
          - accepted
          - rejected
        entrant:
          type: string
          description: What to put in `seats` or `entrants`.
        rulesets:
          type: array
          items:
            type: string
            enum:
            - classic
            - pub
          description: The games that it is accepted for.
        public:
          type: boolean
        created_at:
          type: string
          format: date-time
        note:
          type: string
          description: For the owner only.
        report:
          anyOf:
          - $ref: '#/components/schemas/CheckReport'
          - type: 'null'
          description: For the owner and their team. Null during the check.
      required:
      - created_at
      - entrant
      - id
      - name
      - owner
      - public
      - rulesets
      - sha256
      - size
      - status
      description: One uploaded version of a bot.
    SubmissionAcceptedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - submission_accepted
        at:
          type: string
          format: date-time
        submission_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - submission_id
      description: Your upload passed its check.
    SubmissionAcceptedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - submission_accepted
        at:
          type: string
          format: date-time
        submission_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - submission_id
      - type
      description: Your upload passed its check.
    SubmissionChange:
      type: object
      properties:
        name:
          type: string
          description: What matches call it.
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        note:
          type: string
          description: A line for yourself, such as what has changed.
          maxLength: 500
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]*$
        public:
          type: boolean
          description: Whether anyone may enter it.
      additionalProperties: false
    SubmissionPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Submission'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    SubmissionRejectedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - submission_rejected
        at:
          type: string
          format: date-time
        submission_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - submission_id
      description: Your upload failed its check. Its report says why.
    SubmissionRejectedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - submission_rejected
        at:
          type: string
          format: date-time
        submission_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - submission_id
      - type
      description: Your upload failed its check. Its report says why.
    SummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/MatchSummary'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
      examples:
      - items:
        - id: k3v7qz2m5x6b4nd7wy2a
          ruleset: classic
          options: {}
          status: finished
          seats:
          - seat: 0
            team: home
            player:
              id: p6t2hd4c7r3j5fe2uq6s
              name: Home Ice
              avatar: moose
            bot: null
            guest: null
            invited: null
            left: false
          - seat: 1
            team: away
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            left: false
          - seat: 2
            team: home
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            left: false
          - seat: 3
            team: away
            player: null
            bot:
              id: counter
              name: Counter
              avatar: owl
            guest: null
            invited: null
            left: false
          countries:
            home: CA
            away: US
          score:
            home: 0
            away: 0
          winner: away
          reason: resignation
          scripted: false
          imported: false
          visibility: unlisted
          turn_seconds: null
          creator: p6t2hd4c7r3j5fe2uq6s
          tournament: null
          rematch_of: null
          created_at: '2026-03-01T19:30:00.000Z'
          ended_at: '2026-03-01T19:30:09.000Z'
          branched_from: null
          counted: true
          walkover: false
          highlights: []
          comeback: 0
        next: null
    TeamChoice:
      type: object
      properties:
        entrant:
          type: string
          description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
        team:
          type:
          - string
          - 'null'
          description: A team's label, which may be new. Null is for none.
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
      required:
      - entrant
      - team
      additionalProperties: false
    TeamResigned:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - team_resigned
        seat:
          type: integer
          minimum: 0
          maximum: 3
      required:
      - at
      - seat
      - type
      - version
      description: A seat gave the match up for its team.
    Ticket:
      type: object
      properties:
        ticket:
          type: string
        url:
          type: string
          description: The path to give an EventSource.
        expires_at:
          type: string
          format: date-time
          description: An open stream keeps putting this off.
      required:
      - expires_at
      - ticket
      - url
    Token:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        created_at:
          type: string
          format: date-time
        current:
          type: boolean
          description: Whether this request was made with it.
        scopes:
          type: array
          items:
            type: string
            enum:
            - read
            - play
            - settings
            - bots
            - organise
            - account
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
        app:
          type:
          - string
          - 'null'
          description: The origin of the app that got it through OAuth.
        derived:
          type: integer
          description: How many students' tokens end if it is revoked. Only a class that an older release enrolled has any.
      required:
      - app
      - created_at
      - current
      - derived
      - expires_at
      - id
      - name
      - scopes
    TokenName:
      type: object
      properties:
        name:
          type: string
          description: Any text. It need not be unique.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
      required:
      - name
      additionalProperties: false
    TokenPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    TokenRequest:
      type: object
      properties:
        name:
          type: string
          description: Any text. It need not be unique.
          examples:
          - Home Ice
          minLength: 1
          maxLength: 40
          pattern: ^[^\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]+$
        scopes:
          type: array
          minItems: 1
          description: The default is those of the token that you send, which is also the most.
          items:
            type: string
            enum:
            - read
            - play
            - settings
            - bots
            - organise
            - account
        expires_at:
          type:
          - string
          - 'null'
          description: The default is when the token that you send expires.
          examples:
          - '2026-03-01T19:30:00Z'
          format: date-time
      required:
      - name
      additionalProperties: false
    Tournament:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        ruleset:
          type: string
          enum:
          - classic
          - pub
        format:
          type: string
          enum:
          - round_robin
          - swiss
          - knockout
          - head_to_head
          - panel
        status:
          type: string
          enum:
          - registering
          - running
          - finished
          - cancelled
        paused:
          type: boolean
          description: A paused tournament's status stays `running`.
        played:
          type: integer
        total:
          type: integer
          description: How many matches there are, as far as can be told now.
        entrant_count:
          type: integer
          description: Without those who are only invited.
        registration:
          type: string
          enum:
          - invited
          - open
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        organiser:
          $ref: '#/components/schemas/Profile'
        created_at:
          type: string
          format: date-time
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
        version:
          type: integer
          description: The number of events so far.
        reason:
          type:
          - string
          - 'null'
          enum:
          - completed
          - verdict
          - organiser
          - too_few_entrants
          - null
        winner:
          type:
          - string
          - 'null'
          description: The only one in `winners`, or else null.
        winners:
          type: array
          items:
            type: string
          description: At the end, the best placed who were there and have stayed.
        options:
          type: object
          additionalProperties:
            type: boolean
        matches_per_pairing:
          type: integer
        rounds:
          type: integer
        round:
          type: integer
          description: From 1, and 0 before the start.
        mirrored:
          type: boolean
          description: Whether each deal is played twice. Never with a remote player.
        seed:
          type:
          - string
          - 'null'
          description: Null unless it is mirrored, and over or yours.
        partner:
          type: string
          description: '`self`, or the house bot that partners every entrant.'
        turn_seconds:
          type: number
        matches_at_once:
          type: integer
        max_entrants:
          type: integer
        uploads_only:
          type:
          - boolean
          - 'null'
        move_fuel:
          type:
          - integer
          - 'null'
        memory_mb:
          type:
          - integer
          - 'null'
        assistants:
          type: array
          items:
            type: string
        ladder:
          type:
          - string
          - 'null'
          description: The ladder that closed with this, for as long as it exists.
        common_deals:
          type: boolean
          description: Whether every pairing plays the same deals, as in a final.
        panel:
          type: array
          items:
            type: string
          description: Entrants that are only opponents. They are listed last.
        held_up:
          type:
          - string
          - 'null'
          description: Why its uploaded bots cannot play just now.
        estimate:
          $ref: '#/components/schemas/Estimate'
        awaits_entrants:
          type: boolean
          description: Replayed forfeits wait for both sides to be connected.
        tie_break:
          type: array
          items:
            type: string
          description: What orders the standings, first things first.
        sprt:
          anyOf:
          - $ref: '#/components/schemas/SequentialTest'
          - type: 'null'
        entrants:
          type: array
          items:
            $ref: '#/components/schemas/Entrant'
          description: In seeding order.
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
          description: Best first. Equal results share a rank.
        own_team:
          type:
          - string
          - 'null'
          description: The entrant that you act for, if you are in a team.
        standings_played:
          type: integer
          description: How many matches the standings count. While a large tournament runs, they can be a few seconds behind `played`.
      required:
      - assistants
      - awaits_entrants
      - common_deals
      - created_at
      - entrant_count
      - entrants
      - estimate
      - format
      - held_up
      - id
      - ladder
      - matches_at_once
      - matches_per_pairing
      - max_entrants
      - memory_mb
      - mirrored
      - move_fuel
      - name
      - options
      - organiser
      - own_team
      - panel
      - partner
      - paused
      - played
      - reason
      - registration
      - round
      - rounds
      - ruleset
      - seed
      - sprt
      - standings
      - standings_played
      - starts_at
      - status
      - tie_break
      - total
      - turn_seconds
      - uploads_only
      - version
      - visibility
      - winner
      - winners
    TournamentCancelled:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_cancelled
        reason:
          type: string
          enum:
          - organiser
          - too_few_entrants
      required:
      - at
      - reason
      - type
      - version
      description: Matches under way are abandoned. The results so far remain.
    TournamentCreated:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_created
        organiser:
          type: string
      required:
      - at
      - organiser
      - type
      - version
      description: The tournament was created. Its terms are in its view.
    TournamentDeleted:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_deleted
      required:
      - at
      - type
      - version
      description: The tournament is being removed from the store.
    TournamentEndedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_ended
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      description: It was finished, cancelled or deleted.
    TournamentEndedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_ended
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      - type
      description: It was finished, cancelled or deleted.
    TournamentEntry:
      type: object
      properties:
        entrant:
          type: string
        name:
          type: string
        avatar:
          type: string
        label:
          type:
          - string
          - 'null'
        real_name:
          type:
          - string
          - 'null'
        plays:
          type: string
          enum:
          - submission
          - checking
          - remote
          - left_out
        submission:
          anyOf:
          - $ref: '#/components/schemas/HandedIn'
          - type: 'null'
        latest:
          anyOf:
          - $ref: '#/components/schemas/HandedIn'
          - type: 'null'
        is_team:
          type: boolean
        students:
          type: array
          items:
            $ref: '#/components/schemas/Student'
          description: Those who act for it.
      required:
      - avatar
      - entrant
      - is_team
      - label
      - latest
      - name
      - plays
      - real_name
      - students
      - submission
      description: '`plays` is how the member takes part or, before the start, would if it were now.


        `submission` is the bot that plays: the latest that is accepted. `latest` was handed in last.'
    TournamentEntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentEntry'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    TournamentEvent:
      oneOf:
      - $ref: '#/components/schemas/TournamentCreated'
      - $ref: '#/components/schemas/EntrantsInvited'
      - $ref: '#/components/schemas/EntrantsEntered'
      - $ref: '#/components/schemas/EntrantWithdrawn'
      - $ref: '#/components/schemas/AssistantsNamed'
      - $ref: '#/components/schemas/BotsHandedIn'
      - $ref: '#/components/schemas/BotTakenBack'
      - $ref: '#/components/schemas/StartMoved'
      - $ref: '#/components/schemas/TournamentStarted'
      - $ref: '#/components/schemas/RoundPaired'
      - $ref: '#/components/schemas/MatchesStarted'
      - $ref: '#/components/schemas/MatchesFinished'
      - $ref: '#/components/schemas/MatchesReopened'
      - $ref: '#/components/schemas/MatchesRedealt'
      - $ref: '#/components/schemas/PaceChanged'
      - $ref: '#/components/schemas/EntrantsRecalled'
      - $ref: '#/components/schemas/WalkoversAwarded'
      - $ref: '#/components/schemas/EntrantDefaulted'
      - $ref: '#/components/schemas/EntrantEliminated'
      - $ref: '#/components/schemas/PairsTested'
      - $ref: '#/components/schemas/TournamentPaused'
      - $ref: '#/components/schemas/TournamentResumed'
      - $ref: '#/components/schemas/TournamentFinished'
      - $ref: '#/components/schemas/TournamentCancelled'
      - $ref: '#/components/schemas/TournamentDeleted'
      discriminator:
        propertyName: type
        mapping:
          tournament_created: '#/components/schemas/TournamentCreated'
          entrants_invited: '#/components/schemas/EntrantsInvited'
          entrants_entered: '#/components/schemas/EntrantsEntered'
          entrant_withdrawn: '#/components/schemas/EntrantWithdrawn'
          assistants_named: '#/components/schemas/AssistantsNamed'
          bots_handed_in: '#/components/schemas/BotsHandedIn'
          bot_taken_back: '#/components/schemas/BotTakenBack'
          start_moved: '#/components/schemas/StartMoved'
          tournament_started: '#/components/schemas/TournamentStarted'
          round_paired: '#/components/schemas/RoundPaired'
          matches_started: '#/components/schemas/MatchesStarted'
          matches_finished: '#/components/schemas/MatchesFinished'
          matches_reopened: '#/components/schemas/MatchesReopened'
          matches_redealt: '#/components/schemas/MatchesRedealt'
          pace_changed: '#/components/schemas/PaceChanged'
          entrants_recalled: '#/components/schemas/EntrantsRecalled'
          walkovers_awarded: '#/components/schemas/WalkoversAwarded'
          entrant_defaulted: '#/components/schemas/EntrantDefaulted'
          entrant_eliminated: '#/components/schemas/EntrantEliminated'
          pairs_tested: '#/components/schemas/PairsTested'
          tournament_paused: '#/components/schemas/TournamentPaused'
          tournament_resumed: '#/components/schemas/TournamentResumed'
          tournament_finished: '#/components/schemas/TournamentFinished'
          tournament_cancelled: '#/components/schemas/TournamentCancelled'
          tournament_deleted: '#/components/schemas/TournamentDeleted'
    TournamentEvents:
      type: object
      properties:
        events:
          type: array
          items:
            $ref: '#/components/schemas/TournamentEvent'
        version:
          type: integer
          description: Pass it as `after`. A long history comes in parts.
      required:
      - events
      - version
    TournamentEventsMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - tournament_events
        tournament_id:
          type: string
        events:
          type: array
          items:
            $ref: '#/components/schemas/TournamentEvent'
      required:
      - events
      - tournament_id
      - type
      description: What has happened in a tournament that you follow.
    TournamentFinished:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_finished
        reason:
          type: string
          enum:
          - completed
          - verdict
        passed_over:
          type: array
          items:
            type: string
        shared_ranks:
          type: boolean
      required:
      - at
      - passed_over
      - reason
      - shared_ranks
      - type
      - version
      description: 'The standings are final, unless the organiser has forfeits played again.


        The winner is the first in them who is not `passed_over`, if anyone is left and nobody is level.

        Without `shared_ranks`, as in earlier releases, the seeding separates those who are level.'
    TournamentInvitationClosedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_invitation_closed
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      description: The place is no longer kept, and you did not take it.
    TournamentInvitationClosedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_invitation_closed
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      - type
      description: The place is no longer kept, and you did not take it.
    TournamentInvitedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_invited
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      description: A place in this tournament is kept for you.
    TournamentInvitedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_invited
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      - type
      description: A place in this tournament is kept for you.
    TournamentLinkUsedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_link_used
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
        player_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - player_id
      - tournament_id
      description: Someone signed in as you with a link from its staff.
    TournamentLinkUsedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_link_used
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
        player_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - player_id
      - tournament_id
      - type
      description: Someone signed in as you with a link from its staff.
    TournamentPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/TournamentSummary'
        next:
          type:
          - string
          - 'null'
          description: 'Pass as `cursor` for the next page. Only null ends a list: a page may be short.'
      required:
      - items
      - next
    TournamentPaused:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_paused
      required:
      - at
      - type
      - version
      description: No match begins until the organiser resumes. Those under way are played out.
    TournamentReopenedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_reopened
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      description: It had ended, but its forfeits are being played again.
    TournamentReopenedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_reopened
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      - type
      description: It had ended, but its forfeits are being played again.
    TournamentResumed:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_resumed
      required:
      - at
      - type
      - version
      description: The pause is over.
    TournamentStarted:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - tournament_started
        entrants:
          type: array
          items:
            type: string
        partner:
          type: string
        mirrored:
          type: boolean
        submissions:
          type: object
          additionalProperties:
            type: string
        left_out:
          type: array
          items:
            type: string
      required:
      - at
      - entrants
      - left_out
      - mirrored
      - partner
      - submissions
      - type
      - version
      description: 'The entrants in seeding order, their partner, and whether each deal is played twice.


        The server plays `submissions` for their members. Those who are `left_out` have no bot to play.'
    TournamentStartedNotice:
      type: object
      properties:
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_started
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      description: A tournament that you entered or organise began.
    TournamentStartedNoticeMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - notice
        cursor:
          type: string
          description: Pass as `after` for the notices that follow.
        kind:
          type: string
          enum:
          - tournament_started
        at:
          type: string
          format: date-time
        tournament_id:
          type: string
      required:
      - at
      - cursor
      - kind
      - tournament_id
      - type
      description: A tournament that you entered or organise began.
    TournamentSummary:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        ruleset:
          type: string
          enum:
          - classic
          - pub
        format:
          type: string
          enum:
          - round_robin
          - swiss
          - knockout
          - head_to_head
          - panel
        status:
          type: string
          enum:
          - registering
          - running
          - finished
          - cancelled
        paused:
          type: boolean
          description: A paused tournament's status stays `running`.
        played:
          type: integer
        total:
          type: integer
          description: How many matches there are, as far as can be told now.
        entrant_count:
          type: integer
          description: Without those who are only invited.
        registration:
          type: string
          enum:
          - invited
          - open
        visibility:
          type: string
          enum:
          - unlisted
          - public
          - private
        organiser:
          $ref: '#/components/schemas/Profile'
        created_at:
          type: string
          format: date-time
        starts_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - created_at
      - entrant_count
      - format
      - id
      - name
      - organiser
      - paused
      - played
      - registration
      - ruleset
      - starts_at
      - status
      - total
      - visibility
    TurnMessage:
      type: object
      properties:
        type:
          type: string
          enum:
          - turn
        match:
          $ref: '#/components/schemas/Match'
      required:
      - match
      - type
      description: You have a legal move.
    Twin:
      type: object
      properties:
        id:
          type: string
        version:
          type:
          - integer
          - 'null'
          description: In the match that was asked about.
        twin_version:
          type:
          - integer
          - 'null'
      required:
      - id
      - twin_version
      - version
      description: The versions are those of the first card that differs. They are null if none does.
    TwinOffer:
      type: object
      properties:
        twin:
          anyOf:
          - $ref: '#/components/schemas/Twin'
          - type: 'null'
          description: Null if the deal was not played twice.
      required:
      - twin
    UnfollowMessage:
      type: object
      properties:
        id:
          description: Your own name for this message. It comes back in the answer.
          type:
          - string
          - number
          - 'null'
          maxLength: 128
        match_id:
          type: string
          description: Give this, `tournament_id` or `ladder_id`.
        tournament_id:
          type: string
        ladder_id:
          type: string
        type:
          type: string
          enum:
          - unfollow
      required:
      - type
      additionalProperties: false
      description: Stop following. The events of your own matches keep coming.
    WalkoversAwarded:
      type: object
      properties:
        version:
          type: integer
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - walkovers_awarded
        entrants:
          type: array
          items:
            type: string
      required:
      - at
      - entrants
      - type
      - version
      description: These entrants, withdrawn or absent twice, forfeit the round's matches not yet begun.
    Withdrawal:
      type: object
      properties:
        entrant:
          type:
          - string
          - 'null'
          description: '`me`, an entrant such as `player:ID` or, for the staff, a roster''s label.'
      additionalProperties: false
  responses:
    UrlTooLong:
      description: '`too_large`: the URL is past its limit.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    HeadersTooLarge:
      description: '`too_large`: the headers are past their limit.'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    token:
      type: http
      scheme: bearer
    app:
      type: oauth2
      description: For any app, with no registration. It must use PKCE with `S256`.
      flows:
        authorizationCode:
          authorizationUrl: oauth/authorize
          tokenUrl: oauth/token
          scopes:
            read: See your matches, contests and settings, but no hidden cards, sources or logs
            play: Create, join and play matches as you, and see your cards
            settings: Change your name and settings
            bots: Upload, enter and delete your bots, and read their sources and logs
            organise: Run your tournaments and ladders, and sign in as the students of your rosters
  examples:
    account_suspended:
      summary: account_suspended
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: account_suspended
        detail: The operator has suspended the account.
        request_id: 9f2c41d07a6be853
    already_touched:
      summary: already_touched
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: already_touched
        detail: The seat has already touched the ice since the last deal.
        request_id: 9f2c41d07a6be853
    card_not_in_hand:
      summary: card_not_in_hand
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: card_not_in_hand
        detail: The seat does not hold that card.
        request_id: 9f2c41d07a6be853
    card_not_on_ice:
      summary: card_not_on_ice
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: card_not_on_ice
        detail: Only cards beneath the top one can be swept.
        request_id: 9f2c41d07a6be853
    cursor_expired:
      summary: cursor_expired
      value:
        type: about:blank
        title: Gone
        status: 410
        code: cursor_expired
        detail: The feed no longer holds that cursor, so notices may have been missed.
        request_id: 9f2c41d07a6be853
    final_is_fixed:
      summary: final_is_fixed
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: final_is_fixed
        detail: The tournament is a ladder's final, whose result stands for as long as the ladder does.
        request_id: 9f2c41d07a6be853
    forbidden:
      summary: forbidden
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: forbidden
        detail: The caller may not do this.
        request_id: 9f2c41d07a6be853
    idempotency_key_reused:
      summary: idempotency_key_reused
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: idempotency_key_reused
        detail: The Idempotency-Key was used for a different request.
        request_id: 9f2c41d07a6be853
    insufficient_scope:
      summary: insufficient_scope
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: insufficient_scope
        detail: The token lacks the scope for this.
        request_id: 9f2c41d07a6be853
    invalid:
      summary: invalid
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: invalid
        detail: The input is not valid. `errors` names each field at fault.
        request_id: 9f2c41d07a6be853
    ladder_closed:
      summary: ladder_closed
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: ladder_closed
        detail: The caller's deadline has passed, or the final has been drawn.
        request_id: 9f2c41d07a6be853
    ladder_full:
      summary: ladder_full
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: ladder_full
        detail: The ladder has no room for another member, or for another version of this member's.
        request_id: 9f2c41d07a6be853
    last_token:
      summary: last_token
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: last_token
        detail: That would leave the account's owner with no way in.
        request_id: 9f2c41d07a6be853
    limit_reached:
      summary: limit_reached
      value:
        type: about:blank
        title: Too Many Requests
        status: 429
        code: limit_reached
        detail: The caller already has as many of these as the server allows at once.
        request_id: 9f2c41d07a6be853
    match_expired:
      summary: match_expired
      value:
        type: about:blank
        title: Not Found
        status: 404
        code: match_expired
        detail: The match was older than the server keeps them. Only its result remains.
        request_id: 9f2c41d07a6be853
    match_not_over:
      summary: match_not_over
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_not_over
        detail: This has to wait for the end of the match.
        request_id: 9f2c41d07a6be853
    match_not_started:
      summary: match_not_started
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_not_started
        detail: The match still has empty seats.
        request_id: 9f2c41d07a6be853
    match_over:
      summary: match_over
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_over
        detail: The match has ended.
        request_id: 9f2c41d07a6be853
    match_started:
      summary: match_started
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: match_started
        detail: This can be done only before play starts.
        request_id: 9f2c41d07a6be853
    move_not_in_ruleset:
      summary: move_not_in_ruleset
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: move_not_in_ruleset
        detail: This rule set has no such move.
        request_id: 9f2c41d07a6be853
    no_forfeits:
      summary: no_forfeits
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: no_forfeits
        detail: There is no forfeited match to play again.
        request_id: 9f2c41d07a6be853
    no_stand_in:
      summary: no_stand_in
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: no_stand_in
        detail: A bot cannot stand in for that seat.
        request_id: 9f2c41d07a6be853
    not_an_entrant:
      summary: not_an_entrant
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: not_an_entrant
        detail: The contest has no such entrant.
        request_id: 9f2c41d07a6be853
    not_found:
      summary: not_found
      value:
        type: about:blank
        title: Not Found
        status: 404
        code: not_found
        detail: Nothing has that id.
        request_id: 9f2c41d07a6be853
    not_invited:
      summary: not_invited
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: not_invited
        detail: The contest is by invitation, and the caller has none.
        request_id: 9f2c41d07a6be853
    not_the_creator:
      summary: not_the_creator
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: not_the_creator
        detail: Only the match's creator may do this.
        request_id: 9f2c41d07a6be853
    not_the_organiser:
      summary: not_the_organiser
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: not_the_organiser
        detail: This is for the contest's organiser, or for its staff.
        request_id: 9f2c41d07a6be853
    not_the_owner:
      summary: not_the_owner
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: not_the_owner
        detail: This is for the submission's owner.
        request_id: 9f2c41d07a6be853
    not_your_seat:
      summary: not_your_seat
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: not_your_seat
        detail: The caller does not hold that seat.
        request_id: 9f2c41d07a6be853
    not_your_turn:
      summary: not_your_turn
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: not_your_turn
        detail: Play waits for another seat.
        request_id: 9f2c41d07a6be853
    provider_failed:
      summary: provider_failed
      value:
        type: about:blank
        title: Bad Gateway
        status: 502
        code: provider_failed
        detail: The OpenID provider cannot be reached, or gave an answer that will not do.
        request_id: 9f2c41d07a6be853
    rate_limited:
      summary: rate_limited
      value:
        type: about:blank
        title: Too Many Requests
        status: 429
        code: rate_limited
        detail: Too many requests of this kind. Retry-After says for how long.
        request_id: 9f2c41d07a6be853
    registration_closed:
      summary: registration_closed
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: registration_closed
        detail: Only the operator makes accounts on this server.
        request_id: 9f2c41d07a6be853
    seat_not_absent:
      summary: seat_not_absent
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: seat_not_absent
        detail: Play has not been waiting long enough for that seat.
        request_id: 9f2c41d07a6be853
    seat_taken:
      summary: seat_taken
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: seat_taken
        detail: The seat is someone else's, or no seat is free.
        request_id: 9f2c41d07a6be853
    size_not_allowed:
      summary: size_not_allowed
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: size_not_allowed
        detail: Exactly one of a period's three hands has five cards.
        request_id: 9f2c41d07a6be853
    stale_version:
      summary: stale_version
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: stale_version
        detail: The match has moved on since the version that the move was chosen at.
        request_id: 9f2c41d07a6be853
    storage_full:
      summary: storage_full
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: storage_full
        detail: The account has no room for another submission. Deleting one makes room.
        request_id: 9f2c41d07a6be853
    submission_in_use:
      summary: submission_in_use
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: submission_in_use
        detail: A match in play or an unfinished contest needs this submission.
        request_id: 9f2c41d07a6be853
    taken:
      summary: taken
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: taken
        detail: Another account has that handle or one that looks like it, or that sign-in.
        request_id: 9f2c41d07a6be853
    too_few_entrants:
      summary: too_few_entrants
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: too_few_entrants
        detail: A tournament starts with at least two entrants who have accepted.
        request_id: 9f2c41d07a6be853
    too_large:
      summary: too_large
      value:
        type: about:blank
        title: Request Entity Too Large
        status: 413
        code: too_large
        detail: The body is past the size limit.
        request_id: 9f2c41d07a6be853
    tournament_full:
      summary: tournament_full
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_full
        detail: The tournament has no room for more entrants.
        request_id: 9f2c41d07a6be853
    tournament_match:
      summary: tournament_match
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_match
        detail: A tournament decides who sits in its matches.
        request_id: 9f2c41d07a6be853
    tournament_not_started:
      summary: tournament_not_started
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_not_started
        detail: The tournament is still registering.
        request_id: 9f2c41d07a6be853
    tournament_over:
      summary: tournament_over
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_over
        detail: The tournament has finished or was cancelled.
        request_id: 9f2c41d07a6be853
    tournament_started:
      summary: tournament_started
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: tournament_started
        detail: This can be done only before the tournament starts.
        request_id: 9f2c41d07a6be853
    unauthorized:
      summary: unauthorized
      value:
        type: about:blank
        title: Unauthorized
        status: 401
        code: unauthorized
        detail: The token, password or code is missing, wrong or no longer valid.
        request_id: 9f2c41d07a6be853
    unavailable:
      summary: unavailable
      value:
        type: about:blank
        title: Service Unavailable
        status: 503
        code: unavailable
        detail: Redis is down, loading or full, or the server is at its limit. Send it again.
        request_id: 9f2c41d07a6be853
    unreadable:
      summary: unreadable
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: unreadable
        detail: The body is not JSON.
        request_id: 9f2c41d07a6be853
    unsound_replay:
      summary: unsound_replay
      value:
        type: about:blank
        title: Unprocessable Entity
        status: 422
        code: unsound_replay
        detail: The replay does not verify. The message names the first event that is wrong.
        request_id: 9f2c41d07a6be853
    upgrade_required:
      summary: upgrade_required
      value:
        type: about:blank
        title: Upgrade Required
        status: 426
        code: upgrade_required
        detail: The path is a WebSocket, and the request is not a handshake.
        request_id: 9f2c41d07a6be853
    uploads_unavailable:
      summary: uploads_unavailable
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: uploads_unavailable
        detail: The sandbox cannot run on this server, or its operator has switched uploads off.
        request_id: 9f2c41d07a6be853
    wrong_moment:
      summary: wrong_moment
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: wrong_moment
        detail: The rule set has this move, but not at this point of the match.
        request_id: 9f2c41d07a6be853
    wrong_password:
      summary: wrong_password
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: wrong_password
        detail: The account's current password is missing or wrong.
        request_id: 9f2c41d07a6be853
