openapi: 3.1.0
info: {title: Harbour Voices, version: 2.0.0, description: 'Every response carries Api-Version, and every route answers
    a CORS preflight.'}
security:
- basicAuth: []
paths:
  /ping:
    get:
      operationId: ping
      summary: Liveness
      security: []
      responses:
        '200':
          description: Up
          content:
            text/plain:
              schema: {type: string}
  /v2/choir:
    get:
      operationId: getChoir
      summary: About the choir
      security: []
      parameters:
      - name: If-None-Match
        in: header
        schema: {type: string}
      responses:
        '200':
          description: OK
          headers:
            ETag:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Choir'}
        '304': {description: Not modified}
  /v2/session:
    get:
      operationId: getSession
      summary: Who is signed in
      responses:
        '200':
          description: OK
          headers:
            Cache-Control:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Session'}
        '401': {$ref: '#/components/responses/Unauthorized'}
  /v2/voices:
    get:
      operationId: listVoices
      summary: Retired; see sections
      security: []
      responses:
        '308':
          description: Moved
          headers:
            Location:
              schema: {type: string}
  /v2/sections:
    get:
      operationId: listSections
      summary: List sections, highest first
      security: []
      parameters:
      - name: limit
        in: query
        description: Without it the whole list is returned.
        schema: {type: integer, minimum: 1, maximum: 50}
      - name: cursor
        in: query
        description: The meta.next of the previous page.
        schema: {type: string}
      responses:
        '200':
          description: A list
          content:
            application/json:
              schema:
                type: object
                required: [data, meta]
                properties:
                  data:
                    type: array
                    items: {$ref: '#/components/schemas/Section'}
                  meta: {$ref: '#/components/schemas/Meta'}
        '400': {$ref: '#/components/responses/BadRequest'}
  /v2/sections/{code}:
    parameters:
    - name: code
      in: path
      required: true
      schema: {type: string}
    get:
      operationId: getSection
      summary: Get a section
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Section'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v2/venues:
    get:
      operationId: listVenues
      summary: List venues
      security: []
      parameters:
      - name: minCapacity
        in: query
        schema: {type: integer, minimum: 0}
      - name: stepFree
        in: query
        schema: {type: boolean}
      - name: sort
        in: query
        schema:
          type: string
          enum: [code, capacity]
          default: code
      - name: limit
        in: query
        description: Without it the whole list is returned.
        schema: {type: integer, minimum: 1, maximum: 50}
      - name: cursor
        in: query
        description: The meta.next of the previous page.
        schema: {type: string}
      responses:
        '200':
          description: A list
          content:
            application/json:
              schema:
                type: object
                required: [data, meta]
                properties:
                  data:
                    type: array
                    items: {$ref: '#/components/schemas/Venue'}
                  meta: {$ref: '#/components/schemas/Meta'}
        '400': {$ref: '#/components/responses/BadRequest'}
  /v2/transpose:
    get:
      operationId: transpose
      summary: Transpose a key
      security: []
      parameters:
      - name: key
        in: query
        required: true
        schema:
          type: string
          enum: [C, Db, D, Eb, E, F, Gb, G, Ab, A, Bb, B]
      - name: semitones
        in: query
        required: true
        schema: {type: integer, minimum: -12, maximum: 12}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Transposition'}
        '400': {$ref: '#/components/responses/BadRequest'}
  /v2/calendar.ics:
    get:
      operationId: getCalendar
      summary: Feed of scheduled rehearsals
      security: []
      responses:
        '200':
          description: One event a rehearsal, with the rehearsal's id as its UID
          content:
            text/calendar:
              schema: {type: string}
  /v2/pieces:
    get:
      operationId: listPieces
      summary: List pieces by title
      parameters:
      - name: q
        in: query
        description: Part of the title or composer, in any case.
        schema: {type: string}
      - name: voicing
        in: query
        schema:
          type: string
          enum: [SATB, SSA, TTBB]
      - name: limit
        in: query
        description: Without it the whole list is returned.
        schema: {type: integer, minimum: 1, maximum: 50}
      - name: cursor
        in: query
        description: The meta.next of the previous page.
        schema: {type: string}
      responses:
        '200':
          description: A list
          content:
            application/json:
              schema:
                type: object
                required: [data, meta]
                properties:
                  data:
                    type: array
                    items: {$ref: '#/components/schemas/Piece'}
                  meta: {$ref: '#/components/schemas/Meta'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
    post:
      operationId: createPiece
      summary: Add a piece
      description: Director only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PieceInput'}
            example: {title: Morning Hymn, composer: Traditional}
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
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Piece'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
  /v2/pieces/{pieceId}:
    parameters:
    - name: pieceId
      in: path
      required: true
      schema: {type: string, format: uuid}
    get:
      operationId: getPiece
      summary: Get a piece
      responses:
        '200':
          description: OK
          headers:
            ETag:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Piece'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
    put:
      operationId: replacePiece
      summary: Replace a piece
      description: Director only.
      parameters:
      - name: If-Match
        in: header
        description: The version, in quotes.
        schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PieceInput'}
            example: {title: Evening Hymn, composer: Traditional}
      responses:
        '200':
          description: OK
          headers:
            ETag:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Piece'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '412': {$ref: '#/components/responses/PreconditionFailed'}
    delete:
      operationId: deletePiece
      summary: Delete a piece
      description: Director only. PIECE_IN_USE while a scheduled rehearsal lists it.
      responses:
        '204': {description: Deleted}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v2/pieces/{pieceId}/practice-track:
    parameters:
    - name: pieceId
      in: path
      required: true
      schema: {type: string, format: uuid}
    post:
      operationId: renderTrack
      summary: Start rendering a practice track
      responses:
        '202':
          description: Accepted
          headers:
            Retry-After:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Track'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
    get:
      operationId: getTrack
      summary: The state of the practice track
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Track'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v2/pieces/{pieceId}/loans:
    parameters:
    - name: pieceId
      in: path
      required: true
      schema: {type: string, format: uuid}
    post:
      operationId: createLoan
      summary: Borrow a copy
      description: Conflicts are ALREADY_BORROWED and NO_COPIES_LEFT.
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
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Loan'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v2/loans/{loanId}:
    parameters:
    - name: loanId
      in: path
      required: true
      schema: {type: string, format: uuid}
    get:
      operationId: getLoan
      summary: Get a loan
      description: For the borrower or the director.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Loan'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
    delete:
      operationId: deleteLoan
      summary: Return a copy
      description: For the borrower or the director.
      responses:
        '204': {description: Returned}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v2/rehearsals:
    get:
      operationId: listRehearsals
      summary: List rehearsals, soonest first
      parameters:
      - name: venue
        in: query
        schema:
          type: string
          enum: [annex, chapel, crypt, guildhall]
      - name: status
        in: query
        schema:
          type: string
          enum: [scheduled, cancelled]
      - name: limit
        in: query
        description: Without it the whole list is returned.
        schema: {type: integer, minimum: 1, maximum: 50}
      - name: cursor
        in: query
        description: The meta.next of the previous page.
        schema: {type: string}
      responses:
        '200':
          description: A list
          content:
            application/json:
              schema:
                type: object
                required: [data, meta]
                properties:
                  data:
                    type: array
                    items: {$ref: '#/components/schemas/Rehearsal'}
                  meta: {$ref: '#/components/schemas/Meta'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
    post:
      operationId: createRehearsal
      summary: Schedule a rehearsal
      description: Director only. PROGRAMME_TOO_LONG if the pieces do not fit.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/RehearsalInput'}
            example: {startsAt: '2031-02-11T19:00:00Z', endsAt: '2031-02-11T21:00:00Z', venue: chapel}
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
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Rehearsal'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v2/rehearsals/{rehearsalId}:
    parameters:
    - name: rehearsalId
      in: path
      required: true
      schema: {type: string, format: uuid}
    get:
      operationId: getRehearsal
      summary: Get a rehearsal
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Rehearsal'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v2/rehearsals/{rehearsalId}/cancel:
    parameters:
    - name: rehearsalId
      in: path
      required: true
      schema: {type: string, format: uuid}
    post:
      operationId: cancelRehearsal
      summary: Cancel a rehearsal
      description: Director only.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Rehearsal'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v2/rehearsals/{rehearsalId}/attendance:
    parameters:
    - name: rehearsalId
      in: path
      required: true
      schema: {type: string, format: uuid}
    get:
      operationId: listAttendance
      summary: The register
      parameters:
      - name: limit
        in: query
        description: Without it the whole list is returned.
        schema: {type: integer, minimum: 1, maximum: 50}
      - name: cursor
        in: query
        description: The meta.next of the previous page.
        schema: {type: string}
      responses:
        '200':
          description: A list
          content:
            application/json:
              schema:
                type: object
                required: [data, meta]
                properties:
                  data:
                    type: array
                    items: {$ref: '#/components/schemas/Mark'}
                  meta: {$ref: '#/components/schemas/Meta'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
  /v2/rehearsals/{rehearsalId}/attendance/{singer}:
    parameters:
    - name: rehearsalId
      in: path
      required: true
      schema: {type: string, format: uuid}
    - name: singer
      in: path
      required: true
      schema:
        type: string
        enum: [alma, teo]
    put:
      operationId: markAttendance
      summary: Mark a singer
      description: For that singer or the director.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MarkInput'}
            example: {status: present}
      responses:
        '200':
          description: Changed
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Mark'}
        '201':
          description: Recorded
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Mark'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /v2/rehearsals/{rehearsalId}/turnout:
    parameters:
    - name: rehearsalId
      in: path
      required: true
      schema: {type: string, format: uuid}
    get:
      operationId: getTurnout
      summary: Turnout figures
      description: Director only.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [data]
                properties:
                  data: {$ref: '#/components/schemas/Turnout'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
components:
  securitySchemes:
    basicAuth: {type: http, scheme: basic}
  responses:
    BadRequest:
      description: INVALID, once for each bad field, or BAD_JSON
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Errors'}
    Unauthorized:
      description: UNAUTHENTICATED
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Errors'}
    Forbidden:
      description: FORBIDDEN
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Errors'}
    NotFound:
      description: NOT_FOUND
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Errors'}
    Conflict:
      description: The code names the conflict
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Errors'}
    PreconditionFailed:
      description: STALE_VERSION
      content:
        application/json:
          schema: {$ref: '#/components/schemas/Errors'}
  schemas:
    Meta:
      type: object
      required: [total, next]
      properties:
        total: {type: integer}
        next:
          type: [string, 'null']
    Choir:
      type: object
      required: [name, founded, patron, rehearsalNight]
      properties:
        name: {type: string}
        founded: {type: integer}
        patron:
          type: [string, 'null']
        rehearsalNight:
          type: object
          required: [day]
          properties:
            day: {type: string}
    Session:
      type: object
      required: [username, role, section]
      properties:
        username: {type: string}
        role:
          type: string
          enum: [director, singer]
        section:
          type: [string, 'null']
    Section:
      type: object
      required: [code, range]
      properties:
        code: {type: string}
        range:
          type: object
          required: [low, high]
          properties:
            low: {type: string}
            high: {type: string}
    Venue:
      type: object
      required: [code, capacity, stepFree]
      properties:
        code: {type: string}
        capacity: {type: integer}
        stepFree: {type: boolean}
    Transposition:
      type: object
      required: [from, to]
      properties:
        from:
          type: string
          enum: [C, Db, D, Eb, E, F, Gb, G, Ab, A, Bb, B]
        to:
          type: string
          enum: [C, Db, D, Eb, E, F, Gb, G, Ab, A, Bb, B]
    PieceInput:
      type: object
      required: [title, composer]
      properties:
        title: {type: string, minLength: 1, maxLength: 120}
        composer: {type: string, minLength: 1, maxLength: 120}
        voicing:
          type: string
          enum: [SATB, SSA, TTBB]
          default: SATB
        durationSeconds: {type: integer, minimum: 1, default: 180}
        copies: {type: integer, minimum: 1, default: 10}
        tags:
          type: array
          items: {type: string, minLength: 1, maxLength: 120}
          default: []
    Piece:
      type: object
      required: [id, createdAt, title, composer, voicing, durationSeconds, copies, tags, version]
      properties:
        id: {type: string, format: uuid}
        createdAt: {type: string, format: date-time}
        title: {type: string, minLength: 1, maxLength: 120}
        composer: {type: string, minLength: 1, maxLength: 120}
        voicing:
          type: string
          enum: [SATB, SSA, TTBB]
          default: SATB
        durationSeconds: {type: integer, minimum: 1, default: 180}
        copies: {type: integer, minimum: 1, default: 10}
        tags:
          type: array
          items: {type: string, minLength: 1, maxLength: 120}
          default: []
        version: {type: integer}
    Track:
      type: object
      required: [state]
      properties:
        state:
          type: string
          enum: [rendering, ready]
    Loan:
      type: object
      required: [id, createdAt, pieceId, borrower]
      properties:
        id: {type: string, format: uuid}
        createdAt: {type: string, format: date-time}
        pieceId: {type: string, format: uuid}
        borrower: {type: string}
    RehearsalInput:
      type: object
      required: [startsAt, endsAt, venue]
      properties:
        startsAt: {type: string, format: date-time}
        endsAt: {type: string, format: date-time, description: After startsAt.}
        venue:
          type: string
          enum: [annex, chapel, crypt, guildhall]
        pieceIds:
          type: array
          items: {type: string, format: uuid}
          default: []
    Rehearsal:
      type: object
      required: [id, createdAt, startsAt, endsAt, venue, pieceIds, status, programmeSeconds]
      properties:
        id: {type: string, format: uuid}
        createdAt: {type: string, format: date-time}
        startsAt: {type: string, format: date-time}
        endsAt: {type: string, format: date-time}
        venue:
          type: string
          enum: [annex, chapel, crypt, guildhall]
        pieceIds:
          type: array
          items: {type: string, format: uuid}
        status:
          type: string
          enum: [scheduled, cancelled]
        programmeSeconds: {type: integer}
    MarkInput:
      type: object
      required: [status]
      properties:
        status:
          type: string
          enum: [present, late, absent, excused]
        reason: {type: string, minLength: 1, maxLength: 120, description: Required when the status is excused.}
    Mark:
      type: object
      required: [singer, status, reason]
      properties:
        singer: {type: string}
        status:
          type: string
          enum: [present, late, absent, excused]
        reason:
          type: [string, 'null']
    Turnout:
      type: object
      required: [attended, expected]
      properties:
        attended: {type: integer}
        expected: {type: integer}
    Errors:
      type: object
      required: [errors]
      properties:
        errors:
          type: array
          items:
            type: object
            required: [code, message]
            properties:
              code: {type: string}
              field: {type: string}
              message: {type: string}
