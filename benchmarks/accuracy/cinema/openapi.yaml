openapi: 3.0.3
info:
  title: Cinema box office
  version: 1.0.0
  description: Roles are manager, usher and customer. Operations without a security entry are public. Every response
    allows any origin and echoes X-Correlation-Id.
paths:
  /healthz:
    get:
      summary: Health check
      responses:
        '200':
          description: Running
          content:
            application/json:
              schema:
                type: object
                required:
                - status
                properties:
                  status:
                    type: string
  /whats-on:
    get:
      summary: Old address of the screenings list
      responses:
        '308':
          description: Moved
          headers:
            Location:
              schema:
                type: string
  /v1/account:
    get:
      summary: The signed-in user
      security:
      - basicAuth: []
      responses:
        '200':
          description: The user
          content:
            application/json:
              schema:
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
                    - manager
                    - usher
                    - customer
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /v1/prices:
    get:
      summary: Ticket prices in pence
      responses:
        '200':
          description: The price list
          content:
            application/json:
              schema:
                type: object
                required:
                - currency
                - adult
                - child
                - senior
                properties:
                  currency:
                    type: string
                  adult:
                    type: integer
                  child:
                    type: integer
                  senior:
                    type: integer
  /v1/quotes:
    post:
      summary: Price a party
      description: From 1 to 10 tickets in all. Six or more get 10% off.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Party'
            example:
              adult: 2
              child: 2
      responses:
        '200':
          description: The quote
          content:
            application/json:
              schema:
                type: object
                required:
                - tickets
                - discountPence
                - totalPence
                properties:
                  tickets:
                    type: integer
                  discountPence:
                    type: integer
                  totalPence:
                    type: integer
        '400':
          $ref: '#/components/responses/BadRequest'
        '415':
          $ref: '#/components/responses/NotJson'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/suggestions:
    post:
      summary: Suggest a film
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Suggestion'
            example:
              title: Local Hero
              email: pat@example.com
      responses:
        '202':
          description: A receipt
          content:
            application/json:
              schema:
                type: object
                required:
                - id
                - title
                - status
                properties:
                  id:
                    type: string
                  title:
                    type: string
                  status:
                    type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '415':
          $ref: '#/components/responses/NotJson'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/programme.ics:
    get:
      summary: Scheduled screenings as a calendar
      responses:
        '200':
          description: The calendar
          content:
            text/calendar:
              schema:
                type: string
  /v1/screens:
    get:
      summary: List screens
      parameters:
      - name: stepFree
        in: query
        schema:
          type: boolean
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/offset'
      responses:
        '200':
          description: A page of screens
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - total
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Screen'
                  total:
                    type: integer
                    description: Matching rows across all pages.
        '400':
          $ref: '#/components/responses/BadRequest'
  /v1/screens/{screenId}:
    parameters:
    - name: screenId
      in: path
      required: true
      schema:
        type: integer
    get:
      summary: Get a screen
      responses:
        '200':
          description: The screen
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Screen'
        '404':
          $ref: '#/components/responses/NotFound'
  /v1/films:
    get:
      summary: List films, latest addition first
      parameters:
      - name: q
        in: query
        description: Part of the title, in any case.
        schema:
          type: string
      - name: genre
        in: query
        schema:
          type: string
          enum:
          - comedy
          - drama
          - horror
          - musical
          - sci-fi
          - thriller
      - name: repertory
        in: query
        description: True for the built-in collection only.
        schema:
          type: boolean
      - name: sort
        in: query
        schema:
          type: string
          enum:
          - title
          - -title
          - year
          - -year
          - runtimeMinutes
          - -runtimeMinutes
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/offset'
      responses:
        '200':
          description: A page of films
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - total
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Film'
                  total:
                    type: integer
                    description: Matching rows across all pages.
        '400':
          $ref: '#/components/responses/BadRequest'
    post:
      summary: Add a film
      description: Manager only. No two films may share both title and year.
      security:
      - basicAuth: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewFilm'
            example:
              title: The Lighthouse Keeper
              year: 2024
              runtimeMinutes: 104
              genre: drama
              certificate: PG
              synopsis: A winter alone on the rock.
      responses:
        '201':
          description: The film
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Film'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '415':
          $ref: '#/components/responses/NotJson'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/films/{filmId}:
    parameters:
    - name: filmId
      in: path
      required: true
      schema:
        type: string
    get:
      summary: Get a film
      responses:
        '200':
          description: The film
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Film'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      summary: Change a film
      description: Manager only. Repertory films cannot be changed.
      security:
      - basicAuth: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FilmChanges'
            example:
              certificate: 12A
      responses:
        '200':
          description: The film
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Film'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '415':
          $ref: '#/components/responses/NotJson'
        '422':
          $ref: '#/components/responses/Invalid'
    delete:
      summary: Remove a film
      description: Manager only. Repertory films and films with screenings cannot be removed.
      security:
      - basicAuth: []
      responses:
        '204':
          description: Removed
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/screenings:
    get:
      summary: List screenings, latest addition first
      parameters:
      - name: filmId
        in: query
        schema:
          type: string
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/offset'
      responses:
        '200':
          description: A page of screenings
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - total
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Screening'
                  total:
                    type: integer
                    description: Matching rows across all pages.
        '400':
          $ref: '#/components/responses/BadRequest'
    post:
      summary: Schedule a screening
      description: Manager only. A screening lasts for the runtime of its film, and two screenings of one film may
        not overlap. Screenings of different films are not checked against each other.
      security:
      - basicAuth: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewScreening'
            example:
              filmId: 3fa85f645717
              screenId: 1
              startsAt: '2040-06-01T19:30:00Z'
      responses:
        '201':
          description: The screening
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Screening'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/Conflict'
        '415':
          $ref: '#/components/responses/NotJson'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/screenings/{screeningId}:
    parameters:
    - name: screeningId
      in: path
      required: true
      schema:
        type: string
    get:
      summary: Get a screening
      responses:
        '200':
          description: The screening
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Screening'
        '404':
          $ref: '#/components/responses/NotFound'
  /v1/screenings/{screeningId}/cancel:
    parameters:
    - name: screeningId
      in: path
      required: true
      schema:
        type: string
    post:
      summary: Cancel a screening and refund its bookings
      description: Manager only.
      security:
      - basicAuth: []
      responses:
        '200':
          description: The screening
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Screening'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/screenings/{screeningId}/bookings:
    parameters:
    - name: screeningId
      in: path
      required: true
      schema:
        type: string
    post:
      summary: Book seats
      description: Any signed-in user. Child tickets are not sold for certificates 15 and 18.
      security:
      - basicAuth: []
      parameters:
      - name: Idempotency-Key
        in: header
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewBooking'
            example:
              seats:
              - C3
              - C4
              ticketType: adult
      responses:
        '201':
          description: The booking
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Booking'
        '200':
          description: The earlier booking with this Idempotency-Key
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Booking'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '415':
          $ref: '#/components/responses/NotJson'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/bookings:
    get:
      summary: List bookings, newest first
      description: Customers see their own, and staff see all.
      security:
      - basicAuth: []
      parameters:
      - $ref: '#/components/parameters/limit'
      - $ref: '#/components/parameters/offset'
      responses:
        '200':
          description: A page of bookings
          content:
            application/json:
              schema:
                type: object
                required:
                - items
                - total
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Booking'
                  total:
                    type: integer
                    description: Matching rows across all pages.
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /v1/bookings/{reference}:
    parameters:
    - name: reference
      in: path
      required: true
      schema:
        type: string
    get:
      summary: Get a booking
      description: Its owner, or staff.
      security:
      - basicAuth: []
      responses:
        '200':
          description: The booking
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Booking'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
  /v1/bookings/{reference}/cancel:
    parameters:
    - name: reference
      in: path
      required: true
      schema:
        type: string
    post:
      summary: Cancel a confirmed booking
      description: Its owner, or staff.
      security:
      - basicAuth: []
      responses:
        '200':
          description: The booking
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Booking'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/bookings/{reference}/check-in:
    parameters:
    - name: reference
      in: path
      required: true
      schema:
        type: string
    post:
      summary: Admit a confirmed booking
      description: Usher or manager.
      security:
      - basicAuth: []
      responses:
        '200':
          description: The booking
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Booking'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/reports/takings:
    get:
      summary: Total takings
      description: Manager only.
      security:
      - basicAuth: []
      responses:
        '200':
          description: The total
          content:
            application/json:
              schema:
                type: object
                required:
                - totalPence
                properties:
                  totalPence:
                    type: integer
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
components:
  securitySchemes:
    basicAuth:
      type: http
      scheme: basic
  parameters:
    limit:
      name: limit
      in: query
      schema:
        type: integer
        minimum: 1
        maximum: 200
        default: 100
    offset:
      name: offset
      in: query
      schema:
        type: integer
        minimum: 0
        default: 0
  responses:
    BadRequest:
      description: Malformed JSON or a bad query parameter
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Unauthenticated:
      description: Missing or wrong credentials
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Forbidden:
      description: The role may not do this
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    NotFound:
      description: No such thing
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Conflict:
      description: Conflicts with the current state
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    NotJson:
      description: The body is not application/json
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
    Invalid:
      description: A field is missing or invalid
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Error'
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
            field:
              type: string
    Party:
      type: object
      properties:
        adult:
          type: integer
          minimum: 0
          maximum: 10
          default: 0
        child:
          type: integer
          minimum: 0
          maximum: 10
          default: 0
        senior:
          type: integer
          minimum: 0
          maximum: 10
          default: 0
    Suggestion:
      type: object
      required:
      - title
      properties:
        title:
          type: string
          minLength: 1
        email:
          type: string
          format: email
    Screen:
      type: object
      required:
      - id
      - name
      - rows
      - seatsPerRow
      - capacity
      - stepFree
      properties:
        id:
          type: integer
        name:
          type: string
        rows:
          type: integer
        seatsPerRow:
          type: integer
        capacity:
          type: integer
        stepFree:
          type: boolean
    NewFilm:
      type: object
      required:
      - title
      - year
      - runtimeMinutes
      - genre
      - certificate
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 120
        year:
          type: integer
          minimum: 1888
          maximum: 2100
        runtimeMinutes:
          type: integer
          minimum: 1
          maximum: 360
        genre:
          type: string
          enum:
          - comedy
          - drama
          - horror
          - musical
          - sci-fi
          - thriller
        certificate:
          type: string
          enum:
          - U
          - PG
          - 12A
          - '15'
          - '18'
        synopsis:
          type: string
    FilmChanges:
      type: object
      properties:
        title:
          type: string
          minLength: 1
          maxLength: 120
        year:
          type: integer
          minimum: 1888
          maximum: 2100
        runtimeMinutes:
          type: integer
          minimum: 1
          maximum: 360
        genre:
          type: string
          enum:
          - comedy
          - drama
          - horror
          - musical
          - sci-fi
          - thriller
        certificate:
          type: string
          enum:
          - U
          - PG
          - 12A
          - '15'
          - '18'
        synopsis:
          type: string
    Film:
      type: object
      required:
      - id
      - title
      - year
      - runtimeMinutes
      - genre
      - certificate
      - synopsis
      - repertory
      properties:
        id:
          type: string
        title:
          type: string
          minLength: 1
          maxLength: 120
        year:
          type: integer
          minimum: 1888
          maximum: 2100
        runtimeMinutes:
          type: integer
          minimum: 1
          maximum: 360
        genre:
          type: string
          enum:
          - comedy
          - drama
          - horror
          - musical
          - sci-fi
          - thriller
        certificate:
          type: string
          enum:
          - U
          - PG
          - 12A
          - '15'
          - '18'
        synopsis:
          type: string
        repertory:
          type: boolean
    NewScreening:
      type: object
      required:
      - filmId
      - screenId
      - startsAt
      properties:
        filmId:
          type: string
          description: The id of a film.
        screenId:
          type: integer
          minimum: 1
          maximum: 4
        startsAt:
          type: string
          format: date-time
          description: In the future, with a time zone.
    Screening:
      type: object
      required:
      - id
      - filmId
      - screenId
      - startsAt
      - status
      - seatsAvailable
      properties:
        id:
          type: string
        filmId:
          type: string
          description: The id of a film.
        screenId:
          type: integer
          minimum: 1
          maximum: 4
        startsAt:
          type: string
          format: date-time
          description: In the future, with a time zone.
        status:
          type: string
          enum:
          - scheduled
          - cancelled
        seatsAvailable:
          type: integer
    NewBooking:
      type: object
      required:
      - seats
      properties:
        seats:
          type: array
          minItems: 1
          maxItems: 8
          uniqueItems: true
          description: Row letter and seat number. Every screen has at least A1 to D6.
          items:
            type: string
            pattern: ^[A-J][0-9]{1,2}$
        ticketType:
          type: string
          enum:
          - adult
          - child
          - senior
          default: adult
    Booking:
      type: object
      required:
      - reference
      - screeningId
      - customer
      - seats
      - ticketType
      - totalPence
      - status
      properties:
        reference:
          type: string
        screeningId:
          type: string
        customer:
          type: string
        seats:
          type: array
          minItems: 1
          maxItems: 8
          uniqueItems: true
          description: Row letter and seat number. Every screen has at least A1 to D6.
          items:
            type: string
            pattern: ^[A-J][0-9]{1,2}$
        ticketType:
          type: string
          enum:
          - adult
          - child
          - senior
        totalPence:
          type: integer
        status:
          type: string
          enum:
          - confirmed
          - admitted
          - cancelled
          - refunded
        idempotencyKey:
          type: string
          nullable: true
