openapi: 3.0.3
info: {title: Millbrook & District football league, version: '1.0'}
security:
- LeagueKey: []
paths:
  /v1/ping:
    get:
      summary: Check that the service is up
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  alive: {type: boolean}
                  league: {type: string}
  /v1/grounds:
    get:
      summary: List the grounds by slug
      security: []
      parameters:
      - name: surface
        in: query
        schema:
          type: string
          enum: [grass, artificial]
      - {$ref: '#/components/parameters/Skip'}
      - {$ref: '#/components/parameters/Take'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [grounds, matched]
                properties:
                  grounds:
                    type: array
                    items: {$ref: '#/components/schemas/Ground'}
                  matched: {type: integer}
        '400': {$ref: '#/components/responses/Invalid'}
  /v1/grounds/{slug}:
    parameters:
    - name: slug
      in: path
      required: true
      schema: {type: string}
    get:
      summary: Read a ground
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [ground]
                properties:
                  ground: {$ref: '#/components/schemas/Ground'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v1/teams:
    get:
      summary: List teams
      parameters:
      - name: division
        in: query
        schema: {$ref: '#/components/schemas/Division'}
      - {$ref: '#/components/parameters/Skip'}
      - {$ref: '#/components/parameters/Take'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [teams, matched]
                properties:
                  teams:
                    type: array
                    items: {$ref: '#/components/schemas/Team'}
                  matched: {type: integer}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
    post:
      summary: Enter a team
      description: The caller becomes its manager. Names need not be unique.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewTeam'}
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [team]
                properties:
                  team: {$ref: '#/components/schemas/Team'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
  /v1/teams/{id}:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    get:
      summary: Read a team
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [team]
                properties:
                  team: {$ref: '#/components/schemas/Team'}
        '401': {$ref: '#/components/responses/NoKey'}
        '404': {$ref: '#/components/responses/NotFound'}
    patch:
      summary: Edit a team
      description: For the team's manager and the secretary.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TeamEdit'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [team]
                properties:
                  team: {$ref: '#/components/schemas/Team'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
    delete:
      summary: Withdraw a team and its players
      description: For the secretary only. The team must have no fixtures.
      responses:
        '204': {description: Removed}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/teams/{id}/players:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    get:
      summary: List a squad by shirt number
      parameters:
      - name: position
        in: query
        schema: {$ref: '#/components/schemas/Position'}
      - {$ref: '#/components/parameters/Skip'}
      - {$ref: '#/components/parameters/Take'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [players, matched]
                properties:
                  players:
                    type: array
                    items: {$ref: '#/components/schemas/Player'}
                  matched: {type: integer}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '404': {$ref: '#/components/responses/NotFound'}
    post:
      summary: Register a player
      description: For the team's manager and the secretary. A shirt number is unique within a team.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPlayer'}
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [player]
                properties:
                  player: {$ref: '#/components/schemas/Player'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/teams/{id}/record:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    get:
      summary: Read a team's playing record
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [record]
                properties:
                  record: {$ref: '#/components/schemas/Record'}
        '401': {$ref: '#/components/responses/NoKey'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v1/players/{id}:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    get:
      summary: Read a player
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [player]
                properties:
                  player: {$ref: '#/components/schemas/Player'}
        '401': {$ref: '#/components/responses/NoKey'}
        '404': {$ref: '#/components/responses/NotFound'}
    patch:
      summary: Edit a player
      description: For the team's manager and the secretary.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PlayerEdit'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [player]
                properties:
                  player: {$ref: '#/components/schemas/Player'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
    delete:
      summary: Release a player
      description: For the team's manager and the secretary.
      responses:
        '204': {description: Removed}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v1/players/{id}/transfer:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    post:
      summary: Move a player to another team
      description: For the secretary only. The player keeps their shirt number.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Transfer'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [player]
                properties:
                  player: {$ref: '#/components/schemas/Player'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/fixtures:
    get:
      summary: List fixtures by date
      parameters:
      - name: team_id
        in: query
        schema: {type: string}
      - name: status
        in: query
        schema: {$ref: '#/components/schemas/Status'}
      - {$ref: '#/components/parameters/Skip'}
      - {$ref: '#/components/parameters/Take'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [fixtures, matched]
                properties:
                  fixtures:
                    type: array
                    items: {$ref: '#/components/schemas/Fixture'}
                  matched: {type: integer}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
    post:
      summary: Arrange a fixture
      description: For the secretary only. It takes two different teams of one division, both free that day.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewFixture'}
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [fixture]
                properties:
                  fixture: {$ref: '#/components/schemas/Fixture'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/fixtures/{id}:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    get:
      summary: Read a fixture
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [fixture]
                properties:
                  fixture: {$ref: '#/components/schemas/Fixture'}
        '401': {$ref: '#/components/responses/NoKey'}
        '404': {$ref: '#/components/responses/NotFound'}
    delete:
      summary: Delete an unplayed fixture
      description: For the secretary only.
      responses:
        '204': {description: Removed}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/fixtures/{id}/postpone:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    post:
      summary: Postpone a scheduled fixture
      description: For the secretary only.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [fixture]
                properties:
                  fixture: {$ref: '#/components/schemas/Fixture'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/fixtures/{id}/result:
    parameters:
    - name: id
      in: path
      required: true
      schema: {type: string}
    put:
      summary: Report or correct a result
      description: The home team's manager may report it once. The secretary may report or correct it.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Result'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [fixture]
                properties:
                  fixture: {$ref: '#/components/schemas/Fixture'}
        '400': {$ref: '#/components/responses/Invalid'}
        '401': {$ref: '#/components/responses/NoKey'}
        '403': {$ref: '#/components/responses/NotPermitted'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v1/standings/{division}:
    parameters:
    - name: division
      in: path
      required: true
      schema: {$ref: '#/components/schemas/Division'}
    get:
      summary: Read a division's table, by points and then goal difference
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  division: {$ref: '#/components/schemas/Division'}
                  standings:
                    type: array
                    items: {$ref: '#/components/schemas/Record'}
        '404': {$ref: '#/components/responses/NotFound'}
components:
  securitySchemes:
    LeagueKey: {type: apiKey, in: header, name: X-League-Key}
  parameters:
    Skip:
      name: skip
      in: query
      schema: {type: integer, minimum: 0, maximum: 99999}
    Take:
      name: take
      in: query
      schema: {type: integer, minimum: 1, maximum: 99999}
  responses:
    Invalid:
      description: The body is not a JSON object, or the field named in the fault is invalid.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Fault'}
    NoKey:
      description: The key is missing or unknown.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Fault'}
    NotPermitted:
      description: The caller may not do this.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Fault'}
    NotFound:
      description: There is no such resource.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Fault'}
    Conflict:
      description: A league rule stands in the way; the fault's code says which.
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Fault'}
  schemas:
    Division:
      type: string
      enum: [premier, sunday, veterans]
    Position:
      type: string
      enum: [goalkeeper, defender, midfielder, forward]
    Status:
      type: string
      enum: [scheduled, postponed, played]
    Ground:
      type: object
      properties:
        slug: {type: string}
        name: {type: string}
        surface:
          type: string
          enum: [grass, artificial]
        floodlit: {type: boolean}
    NewTeam:
      type: object
      required: [name, division]
      properties:
        name: {type: string, minLength: 1, maxLength: 40}
        division: {$ref: '#/components/schemas/Division'}
        ground:
          type: string
          nullable: true
          enum: [brickfields, canal-side, gasworks-lane, the-dell, westway, null]
    TeamEdit:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 40}
        division: {$ref: '#/components/schemas/Division'}
        ground:
          type: string
          nullable: true
          enum: [brickfields, canal-side, gasworks-lane, the-dell, westway, null]
    Team:
      type: object
      properties:
        id: {type: string}
        manager: {type: string}
        name: {type: string, minLength: 1, maxLength: 40}
        division: {$ref: '#/components/schemas/Division'}
        ground:
          type: string
          nullable: true
          enum: [brickfields, canal-side, gasworks-lane, the-dell, westway, null]
    NewPlayer:
      type: object
      required: [name, shirt, position]
      properties:
        name: {type: string, minLength: 1, maxLength: 40}
        shirt: {type: integer, minimum: 1, maximum: 99}
        position: {$ref: '#/components/schemas/Position'}
        phone: {type: string, nullable: true, minLength: 1, maxLength: 20, description: Shown only to the team's
            manager and the secretary.}
    PlayerEdit:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 40}
        shirt: {type: integer, minimum: 1, maximum: 99}
        position: {$ref: '#/components/schemas/Position'}
        phone: {type: string, nullable: true, minLength: 1, maxLength: 20, description: Shown only to the team's
            manager and the secretary.}
    Player:
      type: object
      properties:
        id: {type: string}
        team_id: {type: string}
        name: {type: string, minLength: 1, maxLength: 40}
        shirt: {type: integer, minimum: 1, maximum: 99}
        position: {$ref: '#/components/schemas/Position'}
        phone: {type: string, nullable: true, minLength: 1, maxLength: 20, description: Shown only to the team's
            manager and the secretary.}
    Transfer:
      type: object
      required: [team_id]
      properties:
        team_id: {type: string, description: The id of the team to join.}
    NewFixture:
      type: object
      required: [home_id, away_id, date]
      properties:
        home_id: {type: string, description: The id of the home team.}
        away_id: {type: string, description: The id of the visiting team.}
        date: {type: string, format: date, example: '2031-10-04'}
    Fixture:
      type: object
      properties:
        id: {type: string}
        home_id: {type: string, description: The id of the home team.}
        away_id: {type: string, description: The id of the visiting team.}
        date: {type: string, format: date, example: '2031-10-04'}
        ground:
          type: string
          nullable: true
          enum: [brickfields, canal-side, gasworks-lane, the-dell, westway, null]
        status: {$ref: '#/components/schemas/Status'}
        home_goals: {type: integer, nullable: true}
        away_goals: {type: integer, nullable: true}
    Result:
      type: object
      required: [home_goals, away_goals]
      properties:
        home_goals: {type: integer, minimum: 0, maximum: 30}
        away_goals: {type: integer, minimum: 0, maximum: 30}
    Record:
      type: object
      properties:
        team_id: {type: string}
        played: {type: integer}
        won: {type: integer}
        drawn: {type: integer}
        lost: {type: integer}
        goal_difference: {type: integer}
        points: {type: integer, description: 'Three for a win, one for a draw.'}
    Fault:
      type: object
      required: [fault]
      properties:
        fault:
          type: object
          required: [code]
          properties:
            code: {type: string}
            field: {type: string}
