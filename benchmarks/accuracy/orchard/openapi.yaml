openapi: 3.0.3
info: {title: Orchard harvest records, version: 1.4.0, description: 'Errors are problem details. Every response has an
    X-Request-Id: the caller''s, or a new one.'}
security:
- basicAuth: []
paths:
  /:
    get:
      operationId: home
      summary: Redirect to the catalogue
      security: []
      responses:
        '302':
          description: Found
          headers:
            Location:
              schema: {type: string}
  /health:
    get:
      operationId: health
      summary: Health check
      security: []
      responses:
        '200':
          description: Up
          headers:
            Cache-Control:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: object
                required: [status, version]
                properties:
                  status: {type: string}
                  version: {type: string}
  /api/me:
    get:
      operationId: getMe
      summary: The signed-in user
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [username, role]
                properties:
                  username: {type: string}
                  role:
                    type: string
                    enum: [manager, picker]
        '401': {$ref: '#/components/responses/Unauthorized'}
  /api/cultivars:
    get:
      operationId: listCultivars
      summary: Old name of the catalogue
      security: []
      responses:
        '301':
          description: Moved; the query string is kept
          headers:
            Location:
              schema: {type: string}
  /api/varieties:
    get:
      operationId: listVarieties
      summary: List varieties
      security: []
      parameters:
      - name: fruit
        in: query
        schema:
          type: string
          enum: [apple, pear, plum]
      - name: q
        in: query
        description: Part of the name, in any case.
        schema: {type: string}
      - name: sort
        in: query
        schema:
          type: string
          enum: [name, -name, ripens_week, -ripens_week]
          default: name
      - name: page
        in: query
        schema: {type: integer, minimum: 1, default: 1}
      - name: per_page
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 100}
      responses:
        '200':
          description: One page of results
          headers:
            X-Total-Count:
              schema: {type: string}
            Link:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Variety'}
            text/csv:
              schema: {type: string}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/varieties/{slug}:
    parameters:
    - name: slug
      in: path
      required: true
      schema: {type: string}
    get:
      operationId: getVariety
      summary: Get a variety
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Variety'}
        '404': {$ref: '#/components/responses/NotFound'}
  /api/grading:
    post:
      operationId: gradeFruit
      summary: Grade a fruit
      description: Extra from 70 mm, first from 60 mm. Smaller or blemished fruit goes for juice.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Sample'}
            example: {diameter_mm: 65}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [grade, diameter_mm]
                properties:
                  grade:
                    type: string
                    enum: [extra, first, juice]
                  diameter_mm: {type: number}
        '400': {$ref: '#/components/responses/BadRequest'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/plots:
    get:
      operationId: listPlots
      summary: List plots, newest first
      parameters:
      - name: variety
        in: query
        schema:
          type: string
          enum: [bramley, comice, conference, cox, discovery, gala, victoria]
      - name: organic
        in: query
        schema: {type: boolean}
      - name: page
        in: query
        schema: {type: integer, minimum: 1, default: 1}
      - name: per_page
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 100}
      responses:
        '200':
          description: One page of results
          headers:
            X-Total-Count:
              schema: {type: string}
            Link:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Plot'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '422': {$ref: '#/components/responses/Invalid'}
    post:
      operationId: createPlot
      summary: Create a plot
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPlot'}
            example: {name: Home Orchard, variety: cox, area_ha: 1.2}
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Plot'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '409': {$ref: '#/components/responses/Conflict'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/plots/{plot_id}:
    parameters:
    - name: plot_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: getPlot
      summary: Get a plot
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Plot'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
    patch:
      operationId: updatePlot
      summary: Change some fields of a plot
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/PlotChanges'}
            example: {name: Lower Orchard}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Plot'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
    delete:
      operationId: deletePlot
      summary: Delete a plot that has no pickings
      description: Manager only.
      responses:
        '204': {description: Deleted}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /api/plots/{plot_id}/sprays:
    parameters:
    - name: plot_id
      in: path
      required: true
      schema: {type: integer}
    post:
      operationId: createSpray
      summary: Record a spray
      description: Manager only. The plot cannot be picked from sprayed_on until wait_days have passed.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewSpray'}
            example: {sprayed_on: '2024-06-03', wait_days: 14}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Spray'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/plots/{plot_id}/yield:
    parameters:
    - name: plot_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: getYield
      summary: The yield of a plot's closed pickings
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                required: [total_kg, kg_per_ha]
                properties:
                  total_kg: {type: number}
                  kg_per_ha: {type: number}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
  /api/plots/{plot_id}/pickings:
    parameters:
    - name: plot_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: listPickings
      summary: List a plot's pickings, latest first
      parameters:
      - name: status
        in: query
        schema:
          type: string
          enum: [open, closed]
      - name: page
        in: query
        schema: {type: integer, minimum: 1, default: 1}
      - name: per_page
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 100}
      responses:
        '200':
          description: One page of results
          headers:
            X-Total-Count:
              schema: {type: string}
            Link:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Picking'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
    post:
      operationId: createPicking
      summary: Start a picking
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewPicking'}
            example: {picked_on: '2024-09-12'}
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Picking'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/pickings/{picking_id}:
    parameters:
    - name: picking_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: getPicking
      summary: Get a picking
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Picking'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
  /api/pickings/{picking_id}/close:
    parameters:
    - name: picking_id
      in: path
      required: true
      schema: {type: integer}
    post:
      operationId: closePicking
      summary: Close a picking
      description: For the picking's own picker or the manager.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Picking'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /api/pickings/{picking_id}/crates:
    parameters:
    - name: picking_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: listCrates
      summary: List a picking's crates
      parameters:
      - name: grade
        in: query
        schema:
          type: string
          enum: [extra, first, juice]
      - name: page
        in: query
        schema: {type: integer, minimum: 1, default: 1}
      - name: per_page
        in: query
        schema: {type: integer, minimum: 1, maximum: 100, default: 100}
      responses:
        '200':
          description: One page of results
          headers:
            X-Total-Count:
              schema: {type: string}
            Link:
              schema: {type: string}
          content:
            application/json:
              schema:
                type: array
                items: {$ref: '#/components/schemas/Crate'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
        '422': {$ref: '#/components/responses/Invalid'}
    post:
      operationId: createCrate
      summary: Add a crate to an open picking
      description: For the picking's own picker or the manager.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewCrate'}
            example: {weight_kg: 18, grade: first}
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Crate'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/crates/{crate_id}:
    parameters:
    - name: crate_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: getCrate
      summary: Get a crate
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Crate'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '404': {$ref: '#/components/responses/NotFound'}
    patch:
      operationId: regradeCrate
      summary: Downgrade a crate
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Regrade'}
            example: {grade: juice}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Crate'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
    delete:
      operationId: deleteCrate
      summary: Remove a crate from an open picking
      description: For the picking's own picker or the manager.
      responses:
        '204': {description: Deleted}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
        '409': {$ref: '#/components/responses/Conflict'}
  /api/exports:
    post:
      operationId: createExport
      summary: Queue an export of a season's pickings
      description: Manager only.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewExport'}
            example: {season: 2024}
      responses:
        '202':
          description: Queued
          headers:
            Location:
              schema: {type: string}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Export'}
        '400': {$ref: '#/components/responses/BadRequest'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '415': {$ref: '#/components/responses/UnsupportedMediaType'}
        '422': {$ref: '#/components/responses/Invalid'}
  /api/exports/{export_id}:
    parameters:
    - name: export_id
      in: path
      required: true
      schema: {type: integer}
    get:
      operationId: getExport
      summary: Get an export
      description: Manager only.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Export'}
        '401': {$ref: '#/components/responses/Unauthorized'}
        '403': {$ref: '#/components/responses/Forbidden'}
        '404': {$ref: '#/components/responses/NotFound'}
components:
  securitySchemes:
    basicAuth: {type: http, scheme: basic}
  responses:
    BadRequest:
      description: The body is not a JSON object
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Unauthorized:
      description: Missing or wrong credentials
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Forbidden:
      description: Not allowed for this user
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    NotFound:
      description: No such record
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Conflict:
      description: Conflicts with the current state
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    UnsupportedMediaType:
      description: The body is not application/json
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Invalid:
      description: Invalid fields
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
  schemas:
    Variety:
      type: object
      required: [slug, name, fruit, ripens_week]
      properties:
        slug: {type: string}
        name: {type: string}
        fruit:
          type: string
          enum: [apple, pear, plum]
        ripens_week: {type: integer}
    Sample:
      type: object
      required: [diameter_mm]
      properties:
        diameter_mm: {type: number, minimum: 20, maximum: 150}
        blemished: {type: boolean, default: false}
    NewPlot:
      type: object
      required: [name, variety, area_ha]
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        variety:
          type: string
          enum: [bramley, comice, conference, cox, discovery, gala, victoria]
        area_ha: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 500}
        organic: {type: boolean, default: false}
        code: {type: string, nullable: true, description: Optional; unique among plots.}
    PlotChanges:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        variety:
          type: string
          enum: [bramley, comice, conference, cox, discovery, gala, victoria]
        area_ha: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 500}
        organic: {type: boolean}
        code: {type: string, nullable: true, description: Optional; unique among plots.}
    Plot:
      type: object
      required: [id, created_at, name, variety, area_ha, organic, code]
      properties:
        id: {type: integer}
        created_at: {type: string, format: date-time}
        name: {type: string, minLength: 1, maxLength: 60}
        variety:
          type: string
          enum: [bramley, comice, conference, cox, discovery, gala, victoria]
        area_ha: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 500}
        organic: {type: boolean, default: false}
        code: {type: string, nullable: true, description: Optional; unique among plots.}
    NewSpray:
      type: object
      required: [sprayed_on, wait_days]
      properties:
        sprayed_on: {type: string, format: date}
        wait_days: {type: integer, minimum: 0, maximum: 90}
    Spray:
      type: object
      required: [id, created_at, plot_id, sprayed_on, wait_days]
      properties:
        id: {type: integer}
        created_at: {type: string, format: date-time}
        plot_id: {type: integer}
        sprayed_on: {type: string, format: date}
        wait_days: {type: integer}
    NewPicking:
      type: object
      required: [picked_on]
      properties:
        picked_on: {type: string, format: date, description: Today or earlier.}
    Picking:
      type: object
      required: [id, created_at, plot_id, picked_on, picker, status, total_kg, crate_count, last_crate_number]
      properties:
        id: {type: integer}
        created_at: {type: string, format: date-time}
        plot_id: {type: integer}
        picked_on: {type: string, format: date}
        picker: {type: string}
        status:
          type: string
          enum: [open, closed]
        total_kg: {type: number}
        crate_count: {type: integer}
        last_crate_number: {type: integer}
    NewCrate:
      type: object
      required: [weight_kg, grade]
      properties:
        weight_kg: {type: number, minimum: 0.1, maximum: 25}
        grade:
          type: string
          enum: [extra, first, juice]
    Regrade:
      type: object
      required: [grade]
      properties:
        grade:
          type: string
          enum: [extra, first, juice]
    Crate:
      type: object
      required: [id, created_at, picking_id, number, weight_kg, grade]
      properties:
        id: {type: integer}
        created_at: {type: string, format: date-time}
        picking_id: {type: integer}
        number: {type: integer}
        weight_kg: {type: number}
        grade:
          type: string
          enum: [extra, first, juice]
    NewExport:
      type: object
      required: [season]
      properties:
        season: {type: integer, minimum: 2000, maximum: 2100}
    Export:
      type: object
      required: [id, created_at, season, status]
      properties:
        id: {type: integer}
        created_at: {type: string, format: date-time}
        season: {type: integer}
        status:
          type: string
          enum: [queued, done]
        due: {type: number, description: 'Expected finish, in Unix seconds.'}
        row_count: {type: integer}
    Problem:
      type: object
      required: [title, status, detail]
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        errors:
          type: object
          additionalProperties: {type: string}
          description: Messages by field, on a 422.
