openapi: 3.0.3
info:
  title: Apiary records
  version: 1.4.0
  description: |
    Yards, hives, inspections and harvests of a beekeepers' association.
    Any member can read them. Only the owning keeper or an admin can change them.
    Errors are problem details (RFC 9457). Unknown and read-only fields in a request are ignored.
security: [{bearer: []}]
paths:
  /v1/health:
    get:
      operationId: get_health
      summary: Health check
      security: []
      responses:
        "200":
          description: The service is up
          content:
            application/json:
              schema: {type: object, required: [status], properties: {status: {type: string, example: ok}}}
  /v1/me:
    get:
      operationId: get_me
      summary: Get the member who holds the token
      responses:
        "200":
          description: The member
          content: {application/json: {schema: {$ref: "#/components/schemas/Keeper"}}}
        "401": {$ref: "#/components/responses/Unauthorized"}
  /v1/keepers:
    get:
      operationId: list_keepers
      summary: List the members (admin only)
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Offset"}]
      responses:
        "200":
          description: A page of members
          content: {application/json: {schema: {$ref: "#/components/schemas/KeeperPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
  /v1/forage-plants:
    get:
      operationId: list_forage_plants
      summary: List the local forage plants in flowering order
      security: []
      parameters:
        - name: month
          in: query
          description: Only plants in flower in this month, first and last months included
          schema: {type: integer, minimum: 1, maximum: 12}
          example: 6
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of plants
          content: {application/json: {schema: {$ref: "#/components/schemas/ForagePlantPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
  /v1/syrup:
    get:
      operationId: get_syrup_recipe
      summary: Work out the sugar for a batch of feed
      description: Sugar to water is 1:1 in spring and 2:1 in autumn.
      security: []
      parameters:
        - {name: season, in: query, required: true, schema: {type: string, enum: [spring, autumn]}, example: spring}
        - {name: water_ml, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 50000}, example: 1000}
      responses:
        "200":
          description: The recipe
          content: {application/json: {schema: {$ref: "#/components/schemas/SyrupRecipe"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
  /v1/yards:
    get:
      operationId: list_yards
      summary: List yards, newest first
      parameters:
        - {name: keeper_id, in: query, description: Only this keeper's yards, schema: {type: string}, example: kpr_maren}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of yards
          content: {application/json: {schema: {$ref: "#/components/schemas/YardPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
    post:
      operationId: create_yard
      summary: Register a yard, owned by the caller
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewYard"}
            example: {name: Long Acre, capacity: 8}
      responses:
        "201":
          description: The new yard
          headers: {Location: {schema: {type: string}, example: /v1/yards/yrd_5b1e0c7a94d2}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Yard"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Invalid"}
  /v1/yards/{yard_id}:
    parameters: [{$ref: "#/components/parameters/YardId"}]
    get:
      operationId: get_yard
      summary: Get a yard
      responses:
        "200": {$ref: "#/components/responses/Yard"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    patch:
      operationId: update_yard
      summary: Rename or resize a yard
      description: Fields left out keep their values. The capacity cannot drop below the number of standing hives.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/YardChanges"}
            example: {name: Long Acre East, capacity: 12}
      responses:
        "200": {$ref: "#/components/responses/Yard"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Invalid"}
    delete:
      operationId: delete_yard
      summary: Delete a yard that has no standing hives
      responses:
        "204": {description: Deleted}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /v1/yards/{yard_id}/hives:
    parameters: [{$ref: "#/components/parameters/YardId"}]
    get:
      operationId: list_hives
      summary: List a yard's hives, oldest first
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/HiveStatus"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses:
        "200":
          description: A page of hives
          content: {application/json: {schema: {$ref: "#/components/schemas/HivePage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: create_hive
      summary: Add a hive to a yard
      description: Answers 409 if the yard is full or a standing hive there has the same label, ignoring case.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewHive"}
            example: {label: Hawthorn, hive_type: national}
      responses:
        "201":
          description: The new hive
          headers: {Location: {schema: {type: string}, example: /v1/hives/hiv_c83f2d61b07e}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Hive"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Invalid"}
  /v1/yards/{yard_id}/yield:
    parameters: [{$ref: "#/components/parameters/YardId"}]
    get:
      operationId: get_yard_yield
      summary: Total the honey harvested in a yard
      parameters:
        - name: year
          in: query
          description: Only harvests of this calendar year
          schema: {type: integer, minimum: 1900, maximum: 2100}
          example: 2024
      responses:
        "200":
          description: The totals
          content: {application/json: {schema: {$ref: "#/components/schemas/Yield"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /v1/hives/{hive_id}:
    parameters: [{$ref: "#/components/parameters/HiveId"}]
    get:
      operationId: get_hive
      summary: Get a hive
      responses:
        "200": {$ref: "#/components/responses/Hive"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
  /v1/hives/{hive_id}/move:
    parameters: [{$ref: "#/components/parameters/HiveId"}]
    post:
      operationId: move_hive
      summary: Move an active hive to another yard
      description: The caller must be allowed to change both. The yard needs a free stand and no hive with this label.
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [yard_id], properties: {yard_id: {type: string}}}
            example: {yard_id: yrd_5b1e0c7a94d2}
      responses:
        "200": {$ref: "#/components/responses/Hive"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Invalid"}
  /v1/hives/{hive_id}/retire:
    parameters: [{$ref: "#/components/parameters/HiveId"}]
    post:
      operationId: retire_hive
      summary: Retire an active hive
      description: The hive keeps its records and gives up its stand and its label.
      responses:
        "200": {$ref: "#/components/responses/Hive"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /v1/hives/{hive_id}/release:
    parameters: [{$ref: "#/components/parameters/HiveId"}]
    post:
      operationId: release_hive
      summary: Release a hive from quarantine (admin only)
      responses:
        "200": {$ref: "#/components/responses/Hive"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
  /v1/hives/{hive_id}/inspections:
    parameters: [{$ref: "#/components/parameters/HiveId"}]
    get:
      operationId: list_inspections
      summary: List a hive's inspections, latest `inspected_on` first
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Offset"}]
      responses:
        "200":
          description: A page of inspections
          content: {application/json: {schema: {$ref: "#/components/schemas/InspectionPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: create_inspection
      summary: Record an inspection
      description: Either foulbrood puts the hive in quarantine. A retired hive cannot be inspected.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewInspection"}
            example: {inspected_on: "2024-05-18", queen_seen: true, mite_count: 3, disease: none}
      responses:
        "201":
          description: The new inspection
          content: {application/json: {schema: {$ref: "#/components/schemas/Inspection"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Invalid"}
  /v1/hives/{hive_id}/harvests:
    parameters: [{$ref: "#/components/parameters/HiveId"}]
    get:
      operationId: list_harvests
      summary: List a hive's harvests in the order they were recorded
      parameters: [{$ref: "#/components/parameters/Limit"}, {$ref: "#/components/parameters/Offset"}]
      responses:
        "200":
          description: A page of harvests
          content: {application/json: {schema: {$ref: "#/components/schemas/HarvestPage"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "404": {$ref: "#/components/responses/NotFound"}
    post:
      operationId: create_harvest
      summary: Record a harvest from an active hive
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewHarvest"}
            example: {harvested_on: "2024-07-27", weight_g: 11400, moisture_pct: 17.5}
      responses:
        "201":
          description: The new harvest
          content: {application/json: {schema: {$ref: "#/components/schemas/Harvest"}}}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/Conflict"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Invalid"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
  parameters:
    YardId: {name: yard_id, in: path, required: true, schema: {type: string}, example: yrd_5b1e0c7a94d2}
    HiveId: {name: hive_id, in: path, required: true, schema: {type: string}, example: hiv_c83f2d61b07e}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 50}}
    Offset:
      name: offset
      in: query
      description: How many items to skip
      schema: {type: integer, minimum: 0, maximum: 1000000, default: 0}
  responses:
    Yard:
      description: The yard
      content: {application/json: {schema: {$ref: "#/components/schemas/Yard"}}}
    Hive:
      description: The hive
      content: {application/json: {schema: {$ref: "#/components/schemas/Hive"}}}
    BadRequest:
      description: A query parameter is wrong, or the body is not a JSON object
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Unauthorized:
      description: The token is missing or unknown
      headers: {WWW-Authenticate: {schema: {type: string}, example: Bearer}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Forbidden:
      description: The record is another keeper's, or the operation is for admins
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NotFound:
      description: There is no such record
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Conflict:
      description: The state of the yard or hive does not allow it
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    UnsupportedMediaType:
      description: The body is not application/json
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    Invalid:
      description: Fields are missing or invalid
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            detail: "Check these fields: capacity."
            errors: [{field: capacity, code: invalid}]
  schemas:
    Problem:
      type: object
      required: [type, title, status, detail]
      properties:
        type: {type: string, example: "about:blank"}
        title: {type: string, example: Conflict}
        status: {type: integer, example: 409}
        detail: {type: string, example: The yard is full.}
        errors:
          type: array
          description: Present on a 422
          items:
            type: object
            required: [field, code]
            properties:
              field: {type: string}
              code: {type: string, enum: [required, invalid]}
    Keeper:
      type: object
      required: [id, name, role]
      properties:
        id: {type: string, example: kpr_maren}
        name: {type: string, example: Maren Holt}
        role: {type: string, enum: [keeper, admin]}
    ForagePlant:
      type: object
      required: [id, name, first_month, last_month]
      properties:
        id: {type: string, example: plt_lime}
        name: {type: string, example: Lime}
        first_month: {type: integer, minimum: 1, maximum: 12, example: 6}
        last_month: {type: integer, minimum: 1, maximum: 12, example: 7}
    SyrupRecipe:
      type: object
      required: [season, ratio, water_ml, sugar_g]
      properties:
        season: {type: string, enum: [spring, autumn]}
        ratio: {type: string, example: "1:1"}
        water_ml: {type: integer, example: 1000}
        sugar_g: {type: integer, example: 1000}
    NewYard:
      type: object
      required: [name]
      properties:
        name: {type: string, minLength: 1, maxLength: 60, description: Not blank. Need not be unique.}
        capacity: {type: integer, minimum: 1, maximum: 40, default: 10, description: The number of hive stands}
    YardChanges:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        capacity: {type: integer, minimum: 1, maximum: 40}
    Yard:
      type: object
      required: [id, name, capacity, keeper_id, created_at]
      properties:
        id: {type: string, example: yrd_5b1e0c7a94d2}
        name: {type: string, example: Long Acre}
        capacity: {type: integer, example: 8}
        keeper_id: {type: string, example: kpr_maren}
        created_at: {type: string, format: date-time}
    Yield:
      type: object
      required: [yard_id, harvest_count, total_g]
      properties:
        yard_id: {type: string, example: yrd_5b1e0c7a94d2}
        harvest_count: {type: integer, example: 1}
        total_g: {type: integer, example: 11400}
    HiveStatus:
      type: string
      enum: [active, quarantined, retired]
      description: A hive is standing until it is retired.
    NewHive:
      type: object
      required: [label]
      properties:
        label: {type: string, minLength: 1, maxLength: 30, example: Hawthorn}
        hive_type: {type: string, enum: [national, langstroth, top_bar], default: national}
    Hive:
      allOf:
        - $ref: "#/components/schemas/NewHive"
        - type: object
          required: [id, yard_id, keeper_id, status, created_at]
          properties:
            id: {type: string, example: hiv_c83f2d61b07e}
            yard_id: {type: string, example: yrd_5b1e0c7a94d2}
            keeper_id: {type: string, description: The owner of the yard, example: kpr_maren}
            status: {$ref: "#/components/schemas/HiveStatus"}
            created_at: {type: string, format: date-time}
    NewInspection:
      type: object
      required: [inspected_on, queen_seen]
      properties:
        inspected_on: {type: string, format: date, description: Today (UTC) or earlier, example: "2024-05-18"}
        queen_seen: {type: boolean}
        mite_count: {type: integer, minimum: 0, maximum: 300, default: 0, description: Varroa in a sample of 300 bees}
        disease: {type: string, enum: [none, chalkbrood, european_foulbrood, american_foulbrood], default: none}
    Inspection:
      allOf:
        - $ref: "#/components/schemas/NewInspection"
        - type: object
          required: [id, hive_id, inspector_id, mite_rate, treatment_due, created_at]
          properties:
            id: {type: string, example: ins_07d4e9a1c65b}
            hive_id: {type: string, example: hiv_c83f2d61b07e}
            inspector_id: {type: string, description: The member who recorded it, example: kpr_maren}
            mite_rate: {type: number, description: Mites per 100 bees, example: 1.0}
            treatment_due: {type: boolean, description: True at a mite rate of 3 or more}
            created_at: {type: string, format: date-time}
    NewHarvest:
      type: object
      required: [harvested_on, weight_g, moisture_pct]
      properties:
        harvested_on: {type: string, format: date, description: Today (UTC) or earlier, example: "2024-07-27"}
        weight_g: {type: integer, minimum: 1, maximum: 100000, example: 11400}
        moisture_pct: {type: number, minimum: 13, maximum: 25, example: 17.5}
    Harvest:
      allOf:
        - $ref: "#/components/schemas/NewHarvest"
        - type: object
          required: [id, hive_id, yard_id, grade, created_at]
          properties:
            id: {type: string, example: hrv_9a62f0b8d31c}
            hive_id: {type: string, example: hiv_c83f2d61b07e}
            yard_id: {type: string, description: Where the hive stood when this was recorded, example: yrd_5b1e0c7a94d2}
            grade: {type: string, enum: [table, bakers], description: Honey above 20% moisture is graded bakers}
            created_at: {type: string, format: date-time}
    KeeperPage:
      type: object
      required: [results, count]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Keeper"}}
        count: {type: integer, description: Matches across all pages}
    ForagePlantPage:
      type: object
      required: [results, count]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/ForagePlant"}}
        count: {type: integer, description: Matches across all pages}
    YardPage:
      type: object
      required: [results, count]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Yard"}}
        count: {type: integer, description: Matches across all pages}
    HivePage:
      type: object
      required: [results, count]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Hive"}}
        count: {type: integer, description: Matches across all pages}
    InspectionPage:
      type: object
      required: [results, count]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Inspection"}}
        count: {type: integer, description: Matches across all pages}
    HarvestPage:
      type: object
      required: [results, count]
      properties:
        results: {type: array, items: {$ref: "#/components/schemas/Harvest"}}
        count: {type: integer, description: Matches across all pages}
