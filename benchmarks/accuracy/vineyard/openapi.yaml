openapi: 3.0.3
info:
  title: Vineyard and cellar book
  version: '0.9'
  description: Everyone who is signed in can read everything. The manager can change anything, pickers record picks,
    and cellar hands work the tanks. Block 1 is the heritage block. It is always there and can be picked, but not
    edited, sprayed or deleted. Lists are newest first, except the varieties, which are alphabetical.
security:
- bearer: []
paths:
  /status:
    get:
      operationId: status
      summary: Is it up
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
                    type: object
                    required:
                    - service
                    - up
                    properties:
                      service:
                        type: string
                      up:
                        type: boolean
  /whoami:
    get:
      operationId: whoami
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
                        - picker
                        - cellar_hand
        '401':
          $ref: '#/components/responses/SignedOut'
  /varieties:
    get:
      operationId: list_varieties
      summary: The grapes we grow
      parameters:
      - name: colour
        in: query
        schema:
          type: string
          enum:
          - red
          - white
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: per_page
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 50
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
                      $ref: '#/components/schemas/Variety'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
  /press_estimate:
    get:
      operationId: press_estimate
      summary: Juice to expect from a weight of fruit
      parameters:
      - name: variety
        in: query
        required: true
        schema:
          type: string
          enum:
          - chardonnay
          - gamay
          - merlot
          - riesling
          - syrah
      - name: weight_kg
        in: query
        required: true
        schema:
          type: integer
          minimum: 1
          maximum: 20000
          example: 1000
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
                    - litres
                    properties:
                      litres:
                        type: integer
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
  /blocks:
    get:
      operationId: list_blocks
      summary: Blocks
      parameters:
      - name: variety
        in: query
        schema:
          type: string
          enum:
          - chardonnay
          - gamay
          - merlot
          - riesling
          - syrah
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: per_page
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 50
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
                      $ref: '#/components/schemas/Block'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
    post:
      operationId: add_block
      summary: Add a block
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BlockForm'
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
                    $ref: '#/components/schemas/Block'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
  /blocks/{block_id}:
    parameters:
    - name: block_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: show_block
      summary: One block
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
                    $ref: '#/components/schemas/Block'
        '401':
          $ref: '#/components/responses/SignedOut'
        '404':
          $ref: '#/components/responses/Missing'
    put:
      operationId: replace_block
      summary: Replace a block's details
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BlockForm'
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
                    $ref: '#/components/schemas/Block'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
        '409':
          $ref: '#/components/responses/Refused'
    delete:
      operationId: delete_block
      summary: Delete a block
      description: Manager only.
      responses:
        '204':
          description: No content
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
        '409':
          $ref: '#/components/responses/Refused'
  /blocks/{block_id}/sprays:
    parameters:
    - name: block_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: list_sprays
      summary: A block's spray diary
      parameters:
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: per_page
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 50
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
                      $ref: '#/components/schemas/Spray'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '404':
          $ref: '#/components/responses/Missing'
    post:
      operationId: add_spray
      summary: Record a spray
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SprayForm'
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
                    $ref: '#/components/schemas/Spray'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
        '409':
          $ref: '#/components/responses/Refused'
  /blocks/{block_id}/yield:
    parameters:
    - name: block_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: block_yield
      summary: A block's yield in one vintage
      parameters:
      - name: vintage
        in: query
        required: true
        schema:
          type: integer
          minimum: 1900
          maximum: 2999
          example: 2024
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
                    - vintage
                    - total_kg
                    - tonnes_per_hectare
                    properties:
                      vintage:
                        type: integer
                      total_kg:
                        type: integer
                      tonnes_per_hectare:
                        type: number
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '404':
          $ref: '#/components/responses/Missing'
  /picks:
    get:
      operationId: list_picks
      summary: Picks
      parameters:
      - name: block_id
        in: query
        schema:
          type: integer
          minimum: 1
      - name: since
        in: query
        description: The first picking day to include.
        schema:
          type: string
          format: date
      - name: until
        in: query
        description: The last picking day to include.
        schema:
          type: string
          format: date
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: per_page
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 50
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
                      $ref: '#/components/schemas/Pick'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
    post:
      operationId: add_pick
      summary: Record a pick
      description: Picker or manager. Refused from the day of a spray until its safe_from date.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PickForm'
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
                    $ref: '#/components/schemas/Pick'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '409':
          $ref: '#/components/responses/Refused'
  /picks/{pick_id}:
    parameters:
    - name: pick_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: show_pick
      summary: One pick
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
                    $ref: '#/components/schemas/Pick'
        '401':
          $ref: '#/components/responses/SignedOut'
        '404':
          $ref: '#/components/responses/Missing'
    delete:
      operationId: delete_pick
      summary: Delete a pick
      description: Manager only.
      responses:
        '204':
          description: No content
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
        '409':
          $ref: '#/components/responses/Refused'
  /exports/picks:
    get:
      operationId: export_picks
      summary: Picks as a spreadsheet
      parameters:
      - name: block_id
        in: query
        schema:
          type: integer
          minimum: 1
      - name: since
        in: query
        description: The first picking day to include.
        schema:
          type: string
          format: date
      - name: until
        in: query
        description: The last picking day to include.
        schema:
          type: string
          format: date
      responses:
        '200':
          description: OK
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
  /tanks:
    get:
      operationId: list_tanks
      summary: Tanks
      parameters:
      - name: state
        in: query
        schema:
          type: string
          enum:
          - clean
          - in_use
          - dirty
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: per_page
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 50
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
                      $ref: '#/components/schemas/Tank'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
    post:
      operationId: add_tank
      summary: Add a tank
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TankForm'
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
                    $ref: '#/components/schemas/Tank'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
  /tanks/{tank_id}:
    parameters:
    - name: tank_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: show_tank
      summary: One tank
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
                    $ref: '#/components/schemas/Tank'
        '401':
          $ref: '#/components/responses/SignedOut'
        '404':
          $ref: '#/components/responses/Missing'
  /tanks/{tank_id}/fills:
    parameters:
    - name: tank_id
      in: path
      required: true
      schema:
        type: integer
    post:
      operationId: fill_tank
      summary: Press a pick into a tank
      description: Cellar hand or manager.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - pick_id
              - litres
              properties:
                pick_id:
                  type: integer
                litres:
                  type: integer
                  minimum: 1
                  maximum: 50000
                  example: 900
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
                    $ref: '#/components/schemas/Tank'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
        '409':
          $ref: '#/components/responses/Refused'
  /tanks/{tank_id}/clean:
    parameters:
    - name: tank_id
      in: path
      required: true
      schema:
        type: integer
    post:
      operationId: clean_tank
      summary: Mark an empty tank as cleaned
      description: Cellar hand or manager.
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
                    $ref: '#/components/schemas/Tank'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
        '409':
          $ref: '#/components/responses/Refused'
  /tanks/{tank_id}/readings:
    parameters:
    - name: tank_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: list_readings
      summary: A tank's readings
      parameters:
      - name: page
        in: query
        schema:
          type: integer
          minimum: 1
          default: 1
      - name: per_page
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 50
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
                      $ref: '#/components/schemas/Reading'
                  meta:
                    $ref: '#/components/schemas/Meta'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '404':
          $ref: '#/components/responses/Missing'
    post:
      operationId: add_reading
      summary: Record a reading
      description: Cellar hand or manager.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadingForm'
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
                    $ref: '#/components/schemas/Reading'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/Missing'
  /transfers:
    post:
      operationId: transfer
      summary: Rack wine from one tank to another
      description: Cellar hand or manager. A tank that is emptied becomes dirty.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - from_tank_id
              - to_tank_id
              - litres
              properties:
                from_tank_id:
                  type: integer
                to_tank_id:
                  type: integer
                litres:
                  type: integer
                  minimum: 1
                  maximum: 50000
                  example: 300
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
                    type: object
                    required:
                    - from_tank
                    - to_tank
                    properties:
                      from_tank:
                        $ref: '#/components/schemas/Tank'
                      to_tank:
                        $ref: '#/components/schemas/Tank'
        '400':
          $ref: '#/components/responses/Invalid'
        '401':
          $ref: '#/components/responses/SignedOut'
        '403':
          $ref: '#/components/responses/WrongRole'
        '409':
          $ref: '#/components/responses/Refused'
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
  responses:
    Invalid:
      description: One entry for each field that is wrong
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    SignedOut:
      description: No valid token
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    WrongRole:
      description: The role may not do this
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    Missing:
      description: No such record
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
    Refused:
      description: The records do not allow it
      content:
        application/json:
          schema:
            $ref: '#/components/schemas/Errors'
  schemas:
    Variety:
      type: object
      required:
      - code
      - colour
      - litres_per_tonne
      properties:
        code:
          type: string
          enum:
          - chardonnay
          - gamay
          - merlot
          - riesling
          - syrah
        colour:
          type: string
          enum:
          - red
          - white
        litres_per_tonne:
          type: integer
    BlockForm:
      type: object
      required:
      - name
      - variety
      - hectares
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 50
          example: Long Acre
        variety:
          type: string
          enum:
          - chardonnay
          - gamay
          - merlot
          - riesling
          - syrah
          example: merlot
        hectares:
          type: number
          minimum: 0.01
          maximum: 100
          example: 2.5
        organic:
          type: boolean
          default: false
    Block:
      type: object
      required:
      - id
      - name
      - variety
      - hectares
      - organic
      properties:
        id:
          type: integer
        name:
          type: string
          minLength: 1
          maxLength: 50
        variety:
          type: string
          enum:
          - chardonnay
          - gamay
          - merlot
          - riesling
          - syrah
        hectares:
          type: number
          minimum: 0.01
          maximum: 100
        organic:
          type: boolean
    SprayForm:
      type: object
      required:
      - product
      - applied_on
      - withholding_days
      properties:
        product:
          type: string
          minLength: 1
          maxLength: 50
          example: Wettable sulphur
        applied_on:
          type: string
          format: date
          description: Not in the future.
          example: '2024-06-03'
        withholding_days:
          type: integer
          minimum: 0
          maximum: 90
          example: 21
    Spray:
      type: object
      required:
      - id
      - block_id
      - product
      - applied_on
      - withholding_days
      - safe_from
      properties:
        id:
          type: integer
        block_id:
          type: integer
        product:
          type: string
          minLength: 1
          maxLength: 50
        applied_on:
          type: string
          format: date
          description: Not in the future.
        withholding_days:
          type: integer
          minimum: 0
          maximum: 90
        safe_from:
          type: string
          format: date
    PickForm:
      type: object
      required:
      - block_id
      - picked_on
      - weight_kg
      properties:
        block_id:
          type: integer
          example: 1
        picked_on:
          type: string
          format: date
          description: Not in the future.
          example: '2024-09-18'
        weight_kg:
          type: integer
          minimum: 1
          maximum: 20000
          example: 1500
        brix:
          type: number
          minimum: 10
          maximum: 40
          nullable: true
          example: 22.5
        note:
          type: string
          minLength: 1
          nullable: true
    Pick:
      type: object
      required:
      - id
      - block_id
      - picked_on
      - weight_kg
      - brix
      - note
      - variety
      - vintage
      - status
      - tank_id
      properties:
        id:
          type: integer
        block_id:
          type: integer
        picked_on:
          type: string
          format: date
          description: Not in the future.
        weight_kg:
          type: integer
          minimum: 1
          maximum: 20000
        brix:
          type: number
          minimum: 10
          maximum: 40
          nullable: true
        note:
          type: string
          minLength: 1
          nullable: true
        variety:
          type: string
          enum:
          - chardonnay
          - gamay
          - merlot
          - riesling
          - syrah
        vintage:
          type: integer
        status:
          type: string
          enum:
          - weighed
          - pressed
        tank_id:
          type: integer
          nullable: true
    TankForm:
      type: object
      required:
      - name
      - capacity_litres
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 50
          example: T4
        capacity_litres:
          type: integer
          minimum: 100
          maximum: 50000
          example: 5000
        material:
          type: string
          enum:
          - steel
          - oak
          - concrete
          default: steel
    Tank:
      type: object
      required:
      - id
      - name
      - capacity_litres
      - material
      - volume_litres
      - state
      properties:
        id:
          type: integer
        name:
          type: string
          minLength: 1
          maxLength: 50
        capacity_litres:
          type: integer
          minimum: 100
          maximum: 50000
        material:
          type: string
          enum:
          - steel
          - oak
          - concrete
        volume_litres:
          type: integer
        state:
          type: string
          enum:
          - clean
          - in_use
          - dirty
    ReadingForm:
      type: object
      required:
      - brix
      - temperature_c
      properties:
        brix:
          type: number
          minimum: -5
          maximum: 40
          example: 12.4
        temperature_c:
          type: number
          minimum: -5
          maximum: 45
          example: 18
    Reading:
      type: object
      required:
      - id
      - tank_id
      - brix
      - temperature_c
      - too_warm
      properties:
        id:
          type: integer
        tank_id:
          type: integer
        brix:
          type: number
          minimum: -5
          maximum: 40
        temperature_c:
          type: number
          minimum: -5
          maximum: 45
        too_warm:
          type: boolean
    Meta:
      type: object
      required:
      - page
      - per_page
      - total
      - pages
      properties:
        page:
          type: integer
        per_page:
          type: integer
        total:
          type: integer
        pages:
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
            - field
            - message
            properties:
              field:
                type: string
                nullable: true
              message:
                type: string
