openapi: 3.1.0
info:
  title: Physiotherapy clinic bookings
  version: 1.0.0
  description: Staff sign in with a bearer token as a manager, a receptionist or a physio. Unknown body fields are
    ignored.
security:
- staffToken: []
paths:
  /health:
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
      summary: The caller's role
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    type: object
                    required:
                    - role
                    properties:
                      role:
                        type: string
                        enum:
                        - manager
                        - receptionist
                        - physio
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /v1/treatments:
    get:
      operationId: listTreatments
      summary: The price list
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    type: array
                    items:
                      $ref: '#/components/schemas/Treatment'
  /v1/treatments/{code}:
    parameters:
    - name: code
      in: path
      required: true
      schema:
        type: string
        examples:
        - assessment
    get:
      operationId: getTreatment
      summary: One treatment
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Treatment'
        '404':
          $ref: '#/components/responses/NotFound'
  /v1/estimates:
    post:
      operationId: createEstimate
      summary: Price a course of treatment
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - treatment
              - sessions
              properties:
                treatment:
                  type: string
                  enum:
                  - assessment
                  - follow-up
                  - massage
                sessions:
                  type: integer
                  minimum: 1
                  maximum: 12
            example:
              treatment: follow-up
              sessions: 3
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    type: object
                    required:
                    - treatment
                    - sessions
                    - discountPence
                    - totalPence
                    properties:
                      treatment:
                        type: string
                        enum:
                        - assessment
                        - follow-up
                        - massage
                      sessions:
                        type: integer
                      discountPence:
                        type: integer
                      totalPence:
                        type: integer
        '400':
          $ref: '#/components/responses/BadRequest'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/patients:
    get:
      operationId: listPatients
      summary: List patients, newest first
      parameters:
      - name: search
        in: query
        description: Any part of the name, in any case.
        schema:
          type: string
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: perPage
        in: query
        description: Values over 50 are treated as 50.
        schema:
          type: integer
          minimum: 1
          default: 20
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                - meta
                properties:
                  data:
                    type: array
                    items:
                      $ref: '#/components/schemas/Patient'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: createPatient
      summary: Register a patient
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPatient'
            example:
              fullName: Sam Example
              dateOfBirth: '1980-05-14'
              email: sam@example.com
              phone: 07700 900123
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
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Patient'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/patients/{patientId}:
    parameters:
    - name: patientId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    get:
      operationId: getPatient
      summary: Fetch a patient
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Patient'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: updatePatient
      summary: Change a patient's details
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                fullName:
                  type: string
                  minLength: 1
                  maxLength: 100
                dateOfBirth:
                  type: string
                  format: date
                  description: Not in the future.
                email:
                  type:
                  - string
                  - 'null'
                  format: email
                phone:
                  type:
                  - string
                  - 'null'
                referral:
                  type: string
                  enum:
                  - self
                  - gp
                  - insurer
                smsReminders:
                  type: boolean
            example:
              email: sam.new@example.com
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Patient'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
    delete:
      operationId: deletePatient
      summary: Delete a patient
      description: Manager only.
      responses:
        '204':
          description: No content
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/practitioners:
    get:
      operationId: listPractitioners
      summary: List practitioners, newest first
      parameters:
      - name: specialty
        in: query
        schema:
          type: string
          enum:
          - general
          - sports
          - neuro
          - paediatric
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: perPage
        in: query
        description: Values over 50 are treated as 50.
        schema:
          type: integer
          minimum: 1
          default: 20
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                - meta
                properties:
                  data:
                    type: array
                    items:
                      $ref: '#/components/schemas/Practitioner'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: createPractitioner
      summary: Add a practitioner
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPractitioner'
            example:
              displayName: A. Example
              specialty: general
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
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Practitioner'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/practitioners/{practitionerId}:
    parameters:
    - name: practitionerId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    get:
      operationId: getPractitioner
      summary: Fetch a practitioner
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Practitioner'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: updatePractitioner
      summary: Change a practitioner
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                displayName:
                  type: string
                  minLength: 1
                  maxLength: 60
                specialty:
                  type: string
                  enum:
                  - general
                  - sports
                  - neuro
                  - paediatric
                active:
                  type: boolean
            example:
              specialty: neuro
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Practitioner'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/practitioners/{practitionerId}/availability:
    parameters:
    - name: practitionerId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    get:
      operationId: getAvailability
      summary: Free half-hours on a day
      parameters:
      - name: date
        in: query
        required: true
        schema:
          type: string
          format: date
          examples:
          - '2031-03-03'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    type: object
                    required:
                    - date
                    - slots
                    properties:
                      date:
                        type: string
                        format: date
                      slots:
                        type: array
                        items:
                          type: string
                          examples:
                          - 08:30
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/appointments:
    get:
      operationId: listAppointments
      summary: List appointments, earliest first
      parameters:
      - name: patientId
        in: query
        schema:
          type: string
          format: uuid
      - name: practitionerId
        in: query
        schema:
          type: string
          format: uuid
      - name: status
        in: query
        schema:
          type: string
          enum:
          - booked
          - arrived
          - completed
          - cancelled
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: perPage
        in: query
        description: Values over 50 are treated as 50.
        schema:
          type: integer
          minimum: 1
          default: 20
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                - meta
                properties:
                  data:
                    type: array
                    items:
                      $ref: '#/components/schemas/Appointment'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '422':
          $ref: '#/components/responses/Invalid'
    post:
      operationId: bookAppointment
      summary: Book an appointment
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewAppointment'
            example:
              patientId: 3f2b8c1e-6a47-4d09-b5e3-91c7a0d4f822
              practitionerId: c09d5e74-1b38-4a6f-8e20-57f3b9a1d6c4
              treatment: follow-up
              startsAt: '2031-03-03T11:00:00Z'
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
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Appointment'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/appointments/{appointmentId}:
    parameters:
    - name: appointmentId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    get:
      operationId: getAppointment
      summary: Fetch an appointment
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Appointment'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    patch:
      operationId: rescheduleAppointment
      summary: Move a booked appointment
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                startsAt:
                  type: string
                  format: date-time
                  description: In the future, Monday to Friday. The session must fall within 08:00 to 18:00 UTC.
            example:
              startsAt: '2031-03-06T15:00:00Z'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Appointment'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/appointments/{appointmentId}/cancel:
    parameters:
    - name: appointmentId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    post:
      operationId: cancelAppointment
      summary: Cancel a booked appointment
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                reason:
                  type: string
                  minLength: 1
            example:
              reason: Away that week
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Appointment'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
  /v1/appointments/{appointmentId}/check-in:
    parameters:
    - name: appointmentId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    post:
      operationId: checkInAppointment
      summary: Mark the patient as arrived
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Appointment'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/appointments/{appointmentId}/complete:
    parameters:
    - name: appointmentId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    post:
      operationId: completeAppointment
      summary: Complete an appointment after check-in
      description: Physio or manager.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Appointment'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /v1/appointments/{appointmentId}/notes:
    parameters:
    - name: appointmentId
      in: path
      required: true
      schema:
        type: string
        format: uuid
    get:
      operationId: listNotes
      summary: Clinical notes, oldest first
      description: Physio or manager.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    type: array
                    items:
                      $ref: '#/components/schemas/Note'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
    post:
      operationId: createNote
      summary: Add a clinical note
      description: Physio or manager.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - text
              properties:
                text:
                  type: string
                  minLength: 1
                painScore:
                  type:
                  - integer
                  - 'null'
                  minimum: 0
                  maximum: 10
            example:
              text: Knee flexion improving.
              painScore: 4
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                type: object
                required:
                - data
                properties:
                  data:
                    $ref: '#/components/schemas/Note'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
components:
  securitySchemes:
    staffToken:
      type: http
      scheme: bearer
  responses:
    BadRequest:
      description: The body is not a JSON object
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    Unauthenticated:
      description: No valid token
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    Forbidden:
      description: The role may not do this
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    NotFound:
      description: No such record
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    Conflict:
      description: SLOT_TAKEN, PRACTITIONER_INACTIVE, WRONG_STATUS or HAS_APPOINTMENTS
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    Invalid:
      description: One error for each invalid field
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
  schemas:
    Treatment:
      type: object
      required:
      - code
      - name
      - durationMinutes
      - pricePence
      properties:
        code:
          type: string
          enum:
          - assessment
          - follow-up
          - massage
        name:
          type: string
        durationMinutes:
          type: integer
        pricePence:
          type: integer
    NewPatient:
      type: object
      required:
      - fullName
      - dateOfBirth
      properties:
        fullName:
          type: string
          minLength: 1
          maxLength: 100
        dateOfBirth:
          type: string
          format: date
          description: Not in the future.
        email:
          type:
          - string
          - 'null'
          format: email
        phone:
          type:
          - string
          - 'null'
        referral:
          type: string
          enum:
          - self
          - gp
          - insurer
          default: self
        smsReminders:
          type: boolean
          default: true
    Patient:
      type: object
      required:
      - id
      - fullName
      - dateOfBirth
      - email
      - phone
      - referral
      - smsReminders
      - createdAt
      properties:
        id:
          type: string
          format: uuid
        fullName:
          type: string
          minLength: 1
          maxLength: 100
        dateOfBirth:
          type: string
          format: date
          description: Not in the future.
        email:
          type:
          - string
          - 'null'
          format: email
        phone:
          type:
          - string
          - 'null'
        referral:
          type: string
          enum:
          - self
          - gp
          - insurer
        smsReminders:
          type: boolean
        createdAt:
          type: string
          format: date-time
    NewPractitioner:
      type: object
      required:
      - displayName
      properties:
        displayName:
          type: string
          minLength: 1
          maxLength: 60
        specialty:
          type: string
          enum:
          - general
          - sports
          - neuro
          - paediatric
          default: general
        active:
          type: boolean
          default: true
    Practitioner:
      type: object
      required:
      - id
      - displayName
      - specialty
      - active
      - createdAt
      properties:
        id:
          type: string
          format: uuid
        displayName:
          type: string
          minLength: 1
          maxLength: 60
        specialty:
          type: string
          enum:
          - general
          - sports
          - neuro
          - paediatric
        active:
          type: boolean
        createdAt:
          type: string
          format: date-time
    NewAppointment:
      type: object
      required:
      - patientId
      - practitionerId
      - treatment
      - startsAt
      properties:
        patientId:
          type: string
          format: uuid
        practitionerId:
          type: string
          format: uuid
        treatment:
          type: string
          enum:
          - assessment
          - follow-up
          - massage
        startsAt:
          type: string
          format: date-time
          description: In the future, Monday to Friday. The session must fall within 08:00 to 18:00 UTC.
    Appointment:
      type: object
      required:
      - id
      - patientId
      - practitionerId
      - treatment
      - startsAt
      - endsAt
      - status
      - pricePence
      - cancelReason
      - createdAt
      properties:
        id:
          type: string
          format: uuid
        patientId:
          type: string
          format: uuid
        practitionerId:
          type: string
          format: uuid
        treatment:
          type: string
          enum:
          - assessment
          - follow-up
          - massage
        startsAt:
          type: string
          format: date-time
        endsAt:
          type: string
          format: date-time
        status:
          type: string
          enum:
          - booked
          - arrived
          - completed
          - cancelled
        pricePence:
          type: integer
        cancelReason:
          type:
          - string
          - 'null'
        createdAt:
          type: string
          format: date-time
    Note:
      type: object
      required:
      - id
      - text
      - painScore
      - authorRole
      properties:
        id:
          type: string
          format: uuid
        text:
          type: string
          minLength: 1
        painScore:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 10
        authorRole:
          type: string
    Meta:
      type: object
      required:
      - page
      - perPage
      - total
      properties:
        page:
          type: integer
        perPage:
          type: integer
        total:
          type: integer
    Errors:
      type: object
      required:
      - errors
      properties:
        errors:
          type: array
          items:
            type: object
            required:
            - code
            - message
            properties:
              code:
                type: string
              field:
                type: string
              message:
                type: string
