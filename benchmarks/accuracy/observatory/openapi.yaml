openapi: 3.1.0
info:
  title: Observatory time allocation
  version: 1.4.0
  description: Proposals go from draft to submitted, then to approved or rejected. An approved proposal spends its
    hours on sessions, and each session has a log. Astronomers see only their own proposals. The scheduler may do
    anything, including writing proposals. Targets m13, m31 and m42 are built in and read-only. Paged lists are
    newest first. Every response has an X-Request-Id header.
security:
- bearer: []
paths:
  /healthz:
    get:
      operationId: health
      summary: Liveness
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - status
                properties:
                  status:
                    type: string
  /v1/me:
    get:
      operationId: getMe
      summary: The caller
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - handle
                - role
                properties:
                  handle:
                    type: string
                  role:
                    type: string
                    enum:
                    - scheduler
                    - astronomer
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /v1/filters:
    get:
      operationId: listFilters
      summary: The filter set
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required:
                      - name
                      - wavelengthNm
                      properties:
                        name:
                          type: string
                        wavelengthNm:
                          type: integer
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /v1/airmass:
    get:
      operationId: getAirmass
      summary: Airmass at an altitude
      security: []
      parameters:
      - name: altitude
        in: query
        required: true
        description: Degrees above the horizon.
        schema:
          type: number
          minimum: 1
          maximum: 90
          examples:
          - 45
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - airmass
                - observable
                properties:
                  airmass:
                    type: number
                  observable:
                    type: boolean
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/targets:
    get:
      operationId: listTargets
      summary: List targets
      parameters:
      - name: q
        in: query
        description: Part of the name.
        schema:
          type: string
      - name: kind
        in: query
        schema:
          type: string
          enum:
          - star
          - cluster
          - nebula
          - galaxy
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 50
      - name: cursor
        in: query
        description: The nextCursor of the page before.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Target'
                  nextCursor:
                    type:
                    - string
                    - 'null'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: createTarget
      summary: Add a target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTarget'
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Target'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/targets/{targetId}:
    parameters:
    - name: targetId
      in: path
      required: true
      schema:
        type: string
    get:
      operationId: getTarget
      summary: Get a target
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Target'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: updateTarget
      summary: Edit a target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 80
                raDeg:
                  type: number
                  minimum: 0
                  exclusiveMaximum: 360
                decDeg:
                  type: number
                  minimum: -90
                  maximum: 90
                kind:
                  type: string
                  enum:
                  - star
                  - cluster
                  - nebula
                  - galaxy
                notes:
                  type:
                  - string
                  - 'null'
                  minLength: 1
                  maxLength: 500
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Target'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
    delete:
      operationId: deleteTarget
      summary: Delete a target
      responses:
        '204':
          description: No content
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/telescopes:
    get:
      operationId: listTelescopes
      summary: List telescopes
      parameters:
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 50
      - name: cursor
        in: query
        description: The nextCursor of the page before.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Telescope'
                  nextCursor:
                    type:
                    - string
                    - 'null'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: createTelescope
      summary: Register a telescope
      description: Scheduler only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTelescope'
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Telescope'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/telescopes/{telescopeId}:
    parameters:
    - name: telescopeId
      in: path
      required: true
      schema:
        type: string
    get:
      operationId: getTelescope
      summary: Get a telescope
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Telescope'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: updateTelescope
      summary: Edit a telescope
      description: Scheduler only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  minLength: 1
                  maxLength: 60
                apertureCm:
                  type: integer
                  minimum: 10
                  maximum: 1200
                status:
                  type: string
                  enum:
                  - online
                  - maintenance
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Telescope'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/proposals:
    get:
      operationId: listProposals
      summary: List proposals
      parameters:
      - name: status
        in: query
        schema:
          type: string
          enum:
          - draft
          - submitted
          - approved
          - rejected
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 50
      - name: cursor
        in: query
        description: The nextCursor of the page before.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Proposal'
                  nextCursor:
                    type:
                    - string
                    - 'null'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: createProposal
      summary: Draft a proposal
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewProposal'
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/proposals/{proposalId}:
    parameters:
    - name: proposalId
      in: path
      required: true
      schema:
        type: string
    get:
      operationId: getProposal
      summary: Get a proposal
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: updateProposal
      summary: Edit a draft
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                title:
                  type: string
                  minLength: 1
                  maxLength: 120
                requestedHours:
                  type: integer
                  minimum: 1
                  maximum: 200
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/proposals/{proposalId}/submit:
    parameters:
    - name: proposalId
      in: path
      required: true
      schema:
        type: string
    post:
      operationId: submitProposal
      summary: Submit a draft
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/proposals/{proposalId}/approve:
    parameters:
    - name: proposalId
      in: path
      required: true
      schema:
        type: string
    post:
      operationId: approveProposal
      summary: Approve a submitted proposal
      description: Scheduler only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - awardedHours
              properties:
                awardedHours:
                  type: integer
                  minimum: 1
                  description: No more than requestedHours.
                  examples:
                  - 10
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/proposals/{proposalId}/reject:
    parameters:
    - name: proposalId
      in: path
      required: true
      schema:
        type: string
    post:
      operationId: rejectProposal
      summary: Reject a submitted proposal
      description: Scheduler only.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Proposal'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/sessions:
    get:
      operationId: listSessions
      summary: The schedule
      parameters:
      - name: telescopeId
        in: query
        schema:
          type: string
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 100
          default: 50
      - name: cursor
        in: query
        description: The nextCursor of the page before.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - nextCursor
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Session'
                  nextCursor:
                    type:
                    - string
                    - 'null'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: createSession
      summary: Book a session
      description: The telescope must be online and free. The session belongs to the proposal's owner.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSession'
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/sessions/{sessionId}:
    parameters:
    - name: sessionId
      in: path
      required: true
      schema:
        type: string
    get:
      operationId: getSession
      summary: Get a session
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
  /v1/sessions/{sessionId}/cancel:
    parameters:
    - name: sessionId
      in: path
      required: true
      schema:
        type: string
    post:
      operationId: cancelSession
      summary: Cancel a session
      description: The session's owner or the scheduler.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/sessions/{sessionId}/log:
    parameters:
    - name: sessionId
      in: path
      required: true
      schema:
        type: string
    get:
      operationId: getLog
      summary: The observing log
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - totalExposureSeconds
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/LogEntry'
                  totalExposureSeconds:
                    type: integer
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    post:
      operationId: createLogEntry
      summary: Log an observation
      description: The session's owner or the scheduler.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewLogEntry'
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogEntry'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
  responses:
    Malformed:
      description: The body is not a JSON object
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Unauthenticated:
      description: No valid token
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Forbidden:
      description: Not allowed for this caller
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    NotFound:
      description: Unknown, or another astronomer's proposal
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Conflict:
      description: Not possible in the current state
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Invalid:
      description: A field or parameter is not valid
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
  schemas:
    NewTarget:
      type: object
      required:
      - name
      - raDeg
      - decDeg
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 80
          examples:
          - Vega
        raDeg:
          type: number
          minimum: 0
          exclusiveMaximum: 360
          examples:
          - 279.23
        decDeg:
          type: number
          minimum: -90
          maximum: 90
          examples:
          - 38.78
        kind:
          type: string
          enum:
          - star
          - cluster
          - nebula
          - galaxy
          default: star
        notes:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 500
    Target:
      type: object
      required:
      - id
      - name
      - raDeg
      - decDeg
      - kind
      - notes
      - builtIn
      properties:
        id:
          type: string
        name:
          type: string
          minLength: 1
          maxLength: 80
        raDeg:
          type: number
          minimum: 0
          exclusiveMaximum: 360
        decDeg:
          type: number
          minimum: -90
          maximum: 90
        kind:
          type: string
          enum:
          - star
          - cluster
          - nebula
          - galaxy
        notes:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 500
        builtIn:
          type: boolean
    NewTelescope:
      type: object
      required:
      - name
      - apertureCm
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
          examples:
          - East dome reflector
        apertureCm:
          type: integer
          minimum: 10
          maximum: 1200
          examples:
          - 120
        status:
          type: string
          enum:
          - online
          - maintenance
          default: online
    Telescope:
      type: object
      required:
      - id
      - name
      - apertureCm
      - status
      properties:
        id:
          type: string
        name:
          type: string
          minLength: 1
          maxLength: 60
        apertureCm:
          type: integer
          minimum: 10
          maximum: 1200
        status:
          type: string
          enum:
          - online
          - maintenance
    NewProposal:
      type: object
      required:
      - title
      - requestedHours
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 120
          examples:
          - Light curves of eclipsing binaries
        requestedHours:
          type: integer
          minimum: 1
          maximum: 200
          examples:
          - 40
    Proposal:
      type: object
      required:
      - id
      - title
      - requestedHours
      - owner
      - status
      - awardedHours
      - remainingHours
      properties:
        id:
          type: string
        title:
          type: string
          minLength: 1
          maxLength: 120
        requestedHours:
          type: integer
          minimum: 1
          maximum: 200
        owner:
          type: string
        status:
          type: string
          enum:
          - draft
          - submitted
          - approved
          - rejected
        awardedHours:
          type: integer
        remainingHours:
          type: number
    NewSession:
      type: object
      required:
      - proposalId
      - telescopeId
      - startsAt
      - endsAt
      properties:
        proposalId:
          type: string
          description: An approved proposal that the caller can see.
        telescopeId:
          type: string
        startsAt:
          type: string
          format: date-time
          examples:
          - '2032-03-10T20:00:00Z'
        endsAt:
          type: string
          format: date-time
          description: After startsAt, by 12 hours at most.
          examples:
          - '2032-03-10T22:00:00Z'
    Session:
      type: object
      required:
      - id
      - proposalId
      - telescopeId
      - startsAt
      - endsAt
      - owner
      - hours
      - status
      properties:
        id:
          type: string
        proposalId:
          type: string
        telescopeId:
          type: string
        startsAt:
          type: string
          format: date-time
        endsAt:
          type: string
          format: date-time
        owner:
          type: string
        hours:
          type: number
        status:
          type: string
          enum:
          - booked
          - cancelled
    NewLogEntry:
      type: object
      required:
      - targetId
      - filter
      - exposureSeconds
      properties:
        targetId:
          type: string
          examples:
          - m42
        filter:
          type: string
          enum:
          - U
          - B
          - V
          - R
          - I
          examples:
          - V
        exposureSeconds:
          type: integer
          minimum: 1
          maximum: 3600
          description: Of one frame.
          examples:
          - 120
        frames:
          type: integer
          minimum: 1
          maximum: 999
          default: 1
        observedAt:
          type: string
          format: date-time
          description: Within the session. Its start, if left out.
    LogEntry:
      type: object
      required:
      - id
      - targetId
      - filter
      - exposureSeconds
      - frames
      - observedAt
      properties:
        id:
          type: string
        targetId:
          type: string
        filter:
          type: string
          enum:
          - U
          - B
          - V
          - R
          - I
        exposureSeconds:
          type: integer
          minimum: 1
          maximum: 3600
          description: Of one frame.
        frames:
          type: integer
          minimum: 1
          maximum: 999
        observedAt:
          type: string
          format: date-time
    Error:
      type: object
      required:
      - error
      properties:
        error:
          type: object
          required:
          - code
          - message
          properties:
            code:
              type: string
            message:
              type: string
            field:
              type: string
