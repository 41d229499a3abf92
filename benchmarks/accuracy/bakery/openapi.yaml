openapi: 3.0.3
info:
  title: Bakery wholesale orders
  version: '2.3'
  description: Money is in pence. Products 1 to 3 are the core range, which is always there and cannot be changed.
    Customers see only their own orders. The baker sees all of them, and can order on the bakery's own account.
security:
- token: []
paths:
  /ping:
    get:
      operationId: ping
      summary: Liveness
      security: []
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
  /account:
    get:
      operationId: get_account
      summary: Who is calling
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - account
                - role
                properties:
                  account:
                    type: string
                  role:
                    type: string
                    enum:
                    - baker
                    - customer
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /products:
    get:
      operationId: list_products
      summary: The catalogue, by id
      parameters:
      - name: category
        in: query
        schema:
          type: string
          enum:
          - bread
          - pastry
          - cake
      - name: free_from
        in: query
        schema:
          type: string
          enum:
          - gluten
          - milk
          - egg
          - nuts
          - sesame
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 100
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          headers:
            X-Total-Count:
              description: Matches before limit and offset.
              schema:
                type: integer
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Product'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
    post:
      operationId: create_product
      summary: Add a product
      description: Baker only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductInput'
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
                $ref: '#/components/schemas/Product'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
  /products/{product_id}:
    parameters:
    - name: product_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: get_product
      summary: One product
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    put:
      operationId: replace_product
      summary: Replace a product
      description: Baker only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProductInput'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Product'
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
    delete:
      operationId: delete_product
      summary: Withdraw a product
      description: Baker only.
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
  /quotes:
    post:
      operationId: create_quote
      summary: Price a basket without ordering
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - lines
              properties:
                lines:
                  type: array
                  items:
                    $ref: '#/components/schemas/LineInput'
                  minItems: 1
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required:
                - lines
                - subtotal
                - delivery_charge
                - total
                properties:
                  lines:
                    type: array
                    items:
                      $ref: '#/components/schemas/Line'
                  subtotal:
                    type: integer
                  delivery_charge:
                    type: integer
                  total:
                    type: integer
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /orders:
    get:
      operationId: list_orders
      summary: Orders, newest first
      parameters:
      - name: status
        in: query
        schema:
          type: string
          enum:
          - placed
          - confirmed
          - dispatched
          - cancelled
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 100
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          headers:
            X-Total-Count:
              description: Matches before limit and offset.
              schema:
                type: integer
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Order'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
    post:
      operationId: place_order
      summary: Place an order
      description: The goods must come to at least 1000 pence.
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
              $ref: '#/components/schemas/OrderInput'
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
                $ref: '#/components/schemas/Order'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '409':
          $ref: '#/components/responses/Conflict'
  /orders/{order_id}:
    parameters:
    - name: order_id
      in: path
      required: true
      schema:
        type: integer
    get:
      operationId: get_order
      summary: One order
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Order'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
  /orders/{order_id}/lines:
    parameters:
    - name: order_id
      in: path
      required: true
      schema:
        type: integer
    post:
      operationId: add_line
      summary: Add a line to a placed order
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LineInput'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Order'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
  /orders/{order_id}/status:
    parameters:
    - name: order_id
      in: path
      required: true
      schema:
        type: integer
    put:
      operationId: set_order_status
      summary: Confirm, dispatch or cancel an order
      description: Orders go from placed to confirmed to dispatched. Customers may only cancel.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - status
              properties:
                status:
                  type: string
                  enum:
                  - placed
                  - confirmed
                  - dispatched
                  - cancelled
                  example: confirmed
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Order'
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
  /orders/{order_id}/payments:
    parameters:
    - name: order_id
      in: path
      required: true
      schema:
        type: integer
    post:
      operationId: record_payment
      summary: Record a payment
      description: Baker only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - amount
              properties:
                amount:
                  type: integer
                  minimum: 1
                  example: 500
                method:
                  type: string
                  enum:
                  - transfer
                  - card
                  - cash
                  default: transfer
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Payment'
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
  /closures:
    get:
      operationId: list_closures
      summary: Days when the bakery is closed
      parameters:
      - name: limit
        in: query
        schema:
          type: integer
          minimum: 1
          maximum: 200
          default: 100
      - name: offset
        in: query
        schema:
          type: integer
          minimum: 0
          default: 0
      responses:
        '200':
          description: OK
          headers:
            X-Total-Count:
              description: Matches before limit and offset.
              schema:
                type: integer
          content:
            application/json:
              schema:
                type: array
                items:
                  $ref: '#/components/schemas/Closure'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
  /closures/{date}:
    parameters:
    - name: date
      in: path
      required: true
      schema:
        type: string
        format: date
        example: '2033-04-18'
    get:
      operationId: get_closure
      summary: One closure
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Closure'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '404':
          $ref: '#/components/responses/NotFound'
    put:
      operationId: put_closure
      summary: Close the bakery for a day
      description: Baker only.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required:
              - reason
              properties:
                reason:
                  type: string
                  minLength: 1
                  example: Bank holiday
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Closure'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
    delete:
      operationId: delete_closure
      summary: Reopen a day
      description: Baker only.
      responses:
        '204':
          description: No content
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
  /bake-sheet:
    get:
      operationId: get_bake_sheet
      summary: What to bake for a delivery day
      description: Baker only.
      parameters:
      - name: date
        in: query
        required: true
        schema:
          type: string
          format: date
          example: '2031-05-06'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required:
                  - product_id
                  - name
                  - quantity
                  properties:
                    product_id:
                      type: integer
                    name:
                      type: string
                    quantity:
                      type: integer
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthenticated'
        '403':
          $ref: '#/components/responses/Forbidden'
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  responses:
    BadRequest:
      description: Invalid input
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthenticated:
      description: No valid token
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Forbidden:
      description: Baker only
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: Not found, or another customer's
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Conflict:
      description: Not possible in the current state
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  schemas:
    ProductInput:
      type: object
      required:
      - name
      - category
      - unit_price
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 60
          example: Cinnamon bun
        category:
          type: string
          enum:
          - bread
          - pastry
          - cake
          example: pastry
        unit_price:
          type: integer
          minimum: 1
          maximum: 100000
          example: 175
        allergens:
          type: array
          items:
            type: string
            enum:
            - gluten
            - milk
            - egg
            - nuts
            - sesame
          default: []
          example:
          - gluten
          - milk
    Product:
      type: object
      required:
      - id
      - name
      - category
      - unit_price
      - allergens
      - core
      properties:
        id:
          type: integer
        name:
          type: string
          minLength: 1
          maxLength: 60
          example: Cinnamon bun
        category:
          type: string
          enum:
          - bread
          - pastry
          - cake
          example: pastry
        unit_price:
          type: integer
          minimum: 1
          maximum: 100000
          example: 175
        allergens:
          type: array
          items:
            type: string
            enum:
            - gluten
            - milk
            - egg
            - nuts
            - sesame
          default: []
          example:
          - gluten
          - milk
        core:
          type: boolean
    LineInput:
      type: object
      required:
      - product_id
      - quantity
      properties:
        product_id:
          type: integer
          example: 1
        quantity:
          type: integer
          minimum: 1
          maximum: 500
          example: 12
    Line:
      type: object
      required:
      - product_id
      - name
      - unit_price
      - quantity
      properties:
        product_id:
          type: integer
        name:
          type: string
        unit_price:
          type: integer
        quantity:
          type: integer
    OrderInput:
      type: object
      required:
      - delivery_date
      - lines
      properties:
        delivery_date:
          type: string
          format: date
          description: After today, and not a Sunday.
          example: '2031-05-13'
        reference:
          type: string
          minLength: 1
          maxLength: 40
          nullable: true
          example: PO-1001
        lines:
          type: array
          items:
            $ref: '#/components/schemas/LineInput'
          minItems: 1
    Order:
      type: object
      required:
      - id
      - account
      - status
      - delivery_date
      - reference
      - lines
      - subtotal
      - delivery_charge
      - total
      - payments
      - balance_due
      properties:
        id:
          type: integer
        account:
          type: string
        status:
          type: string
          enum:
          - placed
          - confirmed
          - dispatched
          - cancelled
        delivery_date:
          type: string
          format: date
        reference:
          type: string
          nullable: true
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
        subtotal:
          type: integer
        delivery_charge:
          type: integer
        total:
          type: integer
        payments:
          type: array
          items:
            $ref: '#/components/schemas/Payment'
        balance_due:
          type: integer
    Payment:
      type: object
      required:
      - id
      - amount
      - method
      properties:
        id:
          type: integer
        amount:
          type: integer
        method:
          type: string
          enum:
          - transfer
          - card
          - cash
    Closure:
      type: object
      required:
      - date
      - reason
      properties:
        date:
          type: string
          format: date
        reason:
          type: string
    Problem:
      type: object
      required:
      - title
      - status
      - detail
      properties:
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        field:
          type: string
