openapi: 3.1.0
info:
  title: Gull Haven marina
  version: 1.0.0
security:
- basic: []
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
                $ref: '#/components/schemas/Health'
  /prices:
    get:
      operationId: oldTariff
      summary: The tariff's old address
      security: []
      responses:
        '308':
          description: Moved to /v1/tariff
          headers:
            Location:
              schema:
                type: string
  /v1/tariff:
    get:
      operationId: getTariff
      summary: The price list
      security: []
      responses:
        '200':
          description: OK
          content:
            text/csv:
              schema:
                type: string
  /v1/marina:
    get:
      operationId: getMarina
      summary: The marina's details
      security: []
      parameters:
      - name: If-None-Match
        in: header
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Marina'
          headers:
            ETag:
              schema:
                type: string
        '304':
          description: Not modified
  /v1/pontoons:
    get:
      operationId: listPontoons
      summary: List the pontoons
      security: []
      parameters:
      - name: shorePower
        in: query
        schema:
          type: boolean
      - name: minDepthM
        in: query
        schema:
          type: number
          minimum: 0
      - name: sort
        in: query
        schema:
          type: string
          enum:
          - code
          - -code
          - depthM
          - -depthM
          default: code
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
        description: Without it, every row is returned.
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PontoonList'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/pontoons/{code}:
    parameters:
    - name: code
      in: path
      required: true
      schema:
        type: string
    get:
      operationId: getPontoon
      summary: Read a pontoon
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pontoon'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/quotes:
    post:
      operationId: quote
      summary: Price a stay; nothing is stored
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/QuoteRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quote'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/me:
    get:
      operationId: me
      summary: The caller
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/User'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/boats:
    get:
      operationId: listBoats
      summary: List the boats that the caller can see
      parameters:
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
        description: Without it, every row is returned.
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BoatList'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: addBoat
      summary: Register a boat, owned by the caller
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBoat'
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
                $ref: '#/components/schemas/Boat'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/boats/{boatId}:
    parameters:
    - name: boatId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    get:
      operationId: getBoat
      summary: Read a boat
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Boat'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    patch:
      operationId: changeBoat
      summary: Change some of a boat's fields
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BoatChanges'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Boat'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteBoat
      summary: Delete a boat
      responses:
        '204':
          description: Deleted
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/berths:
    get:
      operationId: listBerths
      summary: List the berths
      parameters:
      - name: pontoon
        in: query
        schema:
          type: string
          enum:
          - A
          - B
          - C
          - D
          - E
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
        description: Without it, every row is returned.
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BerthList'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: addBerth
      summary: Create a berth (harbourmaster only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBerth'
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
                $ref: '#/components/schemas/Berth'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/berths/{berthId}:
    parameters:
    - name: berthId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    get:
      operationId: getBerth
      summary: Read a berth
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Berth'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    put:
      operationId: replaceBerth
      summary: Replace a berth (harbourmaster only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBerth'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Berth'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteBerth
      summary: Delete a berth (harbourmaster only)
      responses:
        '204':
          description: Deleted
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/moorings:
    get:
      operationId: listMoorings
      summary: List the moorings that the caller can see
      parameters:
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
        description: Without it, every row is returned.
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MooringList'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: bookMooring
      summary: Book a boat onto a berth
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMooring'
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
                $ref: '#/components/schemas/Mooring'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/moorings/{mooringId}:
    parameters:
    - name: mooringId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    get:
      operationId: getMooring
      summary: Read a mooring
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mooring'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/moorings/{mooringId}/check-in:
    parameters:
    - name: mooringId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    post:
      operationId: checkIn
      summary: Check a booked mooring in (harbourmaster only)
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mooring'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/moorings/{mooringId}/check-out:
    parameters:
    - name: mooringId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    post:
      operationId: checkOut
      summary: Check an arrived mooring out (harbourmaster only)
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mooring'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/moorings/{mooringId}/cancel:
    parameters:
    - name: mooringId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    post:
      operationId: cancelMooring
      summary: Cancel a booked mooring
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Mooring'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/notices:
    get:
      operationId: listNotices
      summary: Read the notice board
      security: []
      parameters:
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
        description: Without it, every row is returned.
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NoticeList'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    post:
      operationId: postNotice
      summary: Post a notice (harbourmaster only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewNotice'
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
                $ref: '#/components/schemas/Notice'
        '400':
          description: The body is not a JSON object
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '422':
          description: One or more values are invalid
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
  /v1/notices/{noticeId}:
    parameters:
    - name: noticeId
      in: path
      required: true
      schema:
        type: string
        pattern: ^[0-9a-f]{12}$
    get:
      operationId: getNotice
      summary: Read a notice
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
    delete:
      operationId: deleteNotice
      summary: Remove a notice (harbourmaster only)
      responses:
        '204':
          description: Deleted
        '401':
          description: Credentials are missing or wrong
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '403':
          description: Only the harbourmaster may do this
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
        '404':
          description: No such thing, or it belongs to another skipper
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Error'
components:
  securitySchemes:
    basic:
      type: http
      scheme: basic
  schemas:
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
            fields:
              type: array
              items:
                type: string
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
    Marina:
      type: object
      required:
      - name
      - vhfChannel
      - position
      - facilities
      properties:
        name:
          type: string
        vhfChannel:
          type: integer
        position:
          type: object
          required:
          - lat
          - lon
          properties:
            lat:
              type: number
            lon:
              type: number
        facilities:
          type: array
          items:
            type: string
    Pontoon:
      type: object
      required:
      - code
      - name
      - depthM
      - shorePower
      properties:
        code:
          type: string
          enum:
          - A
          - B
          - C
          - D
          - E
        name:
          type: string
        depthM:
          type: number
        shorePower:
          type: boolean
    QuoteRequest:
      type: object
      required:
      - lengthM
      - nights
      properties:
        lengthM:
          type: number
          exclusiveMinimum: 0
          maximum: 60
        nights:
          type: integer
          minimum: 1
          maximum: 90
        shorePower:
          type: boolean
          default: false
      examples:
      - lengthM: 11
        nights: 2
    Quote:
      type: object
      required:
      - chargedMetres
      - currency
      - powerCents
      - discountCents
      - totalCents
      properties:
        chargedMetres:
          type: integer
        currency:
          type: string
        powerCents:
          type: integer
        discountCents:
          type: integer
        totalCents:
          type: integer
    User:
      type: object
      required:
      - username
      - role
      properties:
        username:
          type: string
        role:
          type: string
          enum:
          - harbourmaster
          - skipper
    NewBoat:
      type: object
      required:
      - name
      - kind
      - lengthM
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
        kind:
          type: string
          enum:
          - sail
          - motor
        lengthM:
          type: number
          exclusiveMinimum: 0
          maximum: 60
        homePort:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 60
      examples:
      - name: Sea Holly
        kind: sail
        lengthM: 9.8
        homePort: Fowey
    BoatChanges:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 40
        kind:
          type: string
          enum:
          - sail
          - motor
        lengthM:
          type: number
          exclusiveMinimum: 0
          maximum: 60
        homePort:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 60
    Boat:
      type: object
      required:
      - id
      - name
      - kind
      - lengthM
      - homePort
      - owner
      properties:
        id:
          type: string
          pattern: ^[0-9a-f]{12}$
        name:
          type: string
          minLength: 1
          maxLength: 40
        kind:
          type: string
          enum:
          - sail
          - motor
        lengthM:
          type: number
          exclusiveMinimum: 0
          maximum: 60
        homePort:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 60
        owner:
          type: string
    NewBerth:
      type: object
      required:
      - label
      - pontoon
      - maxLengthM
      properties:
        label:
          type: string
          minLength: 1
          maxLength: 60
          description: Unique within the marina.
        pontoon:
          type: string
          enum:
          - A
          - B
          - C
          - D
          - E
        maxLengthM:
          type: number
          exclusiveMinimum: 0
          maximum: 60
      examples:
      - label: A-14
        pontoon: A
        maxLengthM: 14
    Berth:
      type: object
      required:
      - id
      - label
      - pontoon
      - maxLengthM
      - status
      properties:
        id:
          type: string
          pattern: ^[0-9a-f]{12}$
        label:
          type: string
          minLength: 1
          maxLength: 60
          description: Unique within the marina.
        pontoon:
          type: string
          enum:
          - A
          - B
          - C
          - D
          - E
        maxLengthM:
          type: number
          exclusiveMinimum: 0
          maximum: 60
        status:
          type: string
          enum:
          - free
          - occupied
    NewMooring:
      type: object
      required:
      - boatId
      - berthId
      - arrival
      - departure
      properties:
        boatId:
          type: string
          pattern: ^[0-9a-f]{12}$
          description: The id of a boat that the caller can see.
        berthId:
          type: string
          pattern: ^[0-9a-f]{12}$
          description: The id of a berth.
        arrival:
          type: string
          format: date
        departure:
          type: string
          format: date
          description: From 1 to 90 days after arrival.
      examples:
      - boatId: 3fa1c09b77de
        berthId: b80e5521ac04
        arrival: '2031-05-02'
        departure: '2031-05-04'
    Mooring:
      type: object
      required:
      - id
      - boatId
      - berthId
      - arrival
      - departure
      - nights
      - feeCents
      - status
      - owner
      properties:
        id:
          type: string
          pattern: ^[0-9a-f]{12}$
        boatId:
          type: string
          pattern: ^[0-9a-f]{12}$
          description: The id of a boat that the caller can see.
        berthId:
          type: string
          pattern: ^[0-9a-f]{12}$
          description: The id of a berth.
        arrival:
          type: string
          format: date
        departure:
          type: string
          format: date
          description: From 1 to 90 days after arrival.
        nights:
          type: integer
        feeCents:
          type: integer
        status:
          type: string
          enum:
          - booked
          - arrived
          - departed
          - cancelled
        owner:
          type: string
    NewNotice:
      type: object
      required:
      - title
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 120
        level:
          type: string
          enum:
          - info
          - warning
          default: info
      examples:
      - title: Dredging in the creek next week
    Notice:
      type: object
      required:
      - id
      - title
      - level
      - postedAt
      properties:
        id:
          type: string
          pattern: ^[0-9a-f]{12}$
        title:
          type: string
          minLength: 1
          maxLength: 120
        level:
          type: string
          enum:
          - info
          - warning
          default: info
        postedAt:
          type: string
          format: date-time
    PontoonList:
      type: object
      required:
      - items
      - total
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Pontoon'
        total:
          type: integer
    BoatList:
      type: object
      required:
      - items
      - total
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Boat'
        total:
          type: integer
    BerthList:
      type: object
      required:
      - items
      - total
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Berth'
        total:
          type: integer
    MooringList:
      type: object
      required:
      - items
      - total
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Mooring'
        total:
          type: integer
    NoticeList:
      type: object
      required:
      - items
      - total
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Notice'
        total:
          type: integer
