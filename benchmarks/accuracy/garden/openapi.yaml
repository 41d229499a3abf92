openapi: 3.0.3
info: {title: Mill Lane Allotments API, version: 1.3.0}
security: [{bearerAuth: []}]
paths:
  /healthz:
    get: {summary: Liveness check, security: [], responses: {"200": {description: Up}}}
  /v1/site:
    get: {summary: Public details of the site, security: [], responses: {"200": {description: The site}}}
  /v1/crops:
    get:
      operationId: listCrops
      summary: List the crop catalogue
      security: []
      parameters:
        - {name: family, in: query, schema: {type: string}}
        - {name: hardy, in: query, schema: {type: boolean}}
        - {name: q, in: query, schema: {type: string}}
        - {name: sort, in: query, schema: {type: string, enum: [days_to_harvest]}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses: {"200": {$ref: "#/components/responses/List"}, "400": {$ref: "#/components/responses/Error"}}
  /v1/crops/{slug}:
    get:
      operationId: getCrop
      security: []
      parameters: [{name: slug, in: path, required: true, schema: {type: string}, example: kale}]
      responses: {"200": {description: The crop}, "404": {$ref: "#/components/responses/Error"}}
  /v1/exports/crops.csv:
    get: {operationId: exportCrops, security: [], responses: {"200": {description: The catalogue as CSV}}}
  /v1/spacing:
    post:
      operationId: calculateSpacing
      summary: Work out how many plants fit in a row
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [crop, row_length_cm]
              properties:
                crop: {$ref: "#/components/schemas/CropSlug"}
                row_length_cm: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 10000}
      responses: {"200": {description: The result}, "422": {$ref: "#/components/responses/Error"}}
  /v1/enquiries:
    get:
      operationId: listEnquiries
      summary: List enquiries (warden only)
      responses: {"200": {$ref: "#/components/responses/List"}, "403": {$ref: "#/components/responses/Error"}}
    post:
      operationId: createEnquiry
      summary: Ask to join the waiting list
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, email]
              properties:
                name: {type: string, minLength: 1}
                email: {type: string, format: email}
      responses: {"201": {description: The enquiry}, "422": {$ref: "#/components/responses/Error"}}
  /v1/me:
    get: {operationId: getProfile, responses: {"200": {description: The caller}}}
  /v1/plots:
    get:
      operationId: listPlots
      summary: List the caller's plots (the warden sees everyone's)
      parameters:
        - {name: soil, in: query, schema: {$ref: "#/components/schemas/Soil"}}
        - {name: include_archived, in: query, schema: {type: boolean, default: false}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Offset"
      responses: {"200": {$ref: "#/components/responses/List"}}
    post:
      operationId: createPlot
      summary: Register a plot
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf: [$ref: "#/components/schemas/PlotFields", {required: [name, area_m2]}]
            example: {name: Top corner, area_m2: 125, soil: clay, notes: Shady after four}
      responses: {"201": {$ref: "#/components/responses/Plot"}, "422": {$ref: "#/components/responses/Error"}}
  /v1/plots/{plotId}:
    parameters: [$ref: "#/components/parameters/PlotId"]
    get:
      operationId: getPlot
      responses:
        "200": {$ref: "#/components/responses/Plot"}
        "403": {$ref: "#/components/responses/Error"}
        "404": {$ref: "#/components/responses/Error"}
    patch:
      operationId: updatePlot
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/PlotFields"}}}
      responses: {"200": {$ref: "#/components/responses/Plot"}, "422": {$ref: "#/components/responses/Error"}}
    delete:
      operationId: deletePlot
      responses: {"204": {description: Deleted}, "409": {$ref: "#/components/responses/Error"}}
  /v1/plots/{plotId}/archive:
    parameters: [$ref: "#/components/parameters/PlotId"]
    post: {operationId: archivePlot, responses: {"200": {$ref: "#/components/responses/Plot"}}}
  /v1/plots/{plotId}/plantings:
    parameters: [$ref: "#/components/parameters/PlotId"]
    get: {operationId: listPlantings, responses: {"200": {$ref: "#/components/responses/List"}}}
    post:
      operationId: createPlanting
      summary: Add a planting to a plot
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [crop, quantity, sown_on]
              properties:
                crop: {$ref: "#/components/schemas/CropSlug"}
                quantity: {type: integer, minimum: 1, example: 12}
                sown_on: {type: string, format: date, example: "2024-04-06"}
      responses:
        "201": {$ref: "#/components/responses/Planting"}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/plantings/{plantingId}:
    parameters: [$ref: "#/components/parameters/PlantingId"]
    get: {operationId: getPlanting, responses: {"200": {$ref: "#/components/responses/Planting"}}}
  /v1/plantings/{plantingId}/clear:
    parameters: [$ref: "#/components/parameters/PlantingId"]
    post:
      operationId: clearPlanting
      summary: Mark a planting as cleared
      responses: {"200": {$ref: "#/components/responses/Planting"}, "409": {$ref: "#/components/responses/Error"}}
  /v1/plantings/{plantingId}/harvests:
    parameters: [$ref: "#/components/parameters/PlantingId"]
    get: {operationId: listHarvests, responses: {"200": {$ref: "#/components/responses/List"}}}
    post:
      operationId: logHarvest
      summary: Log a harvest
      parameters: [{name: Idempotency-Key, in: header, schema: {type: string}}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [weight_g]
              properties: {weight_g: {type: integer, minimum: 1, example: 450}}
      responses:
        "201": {description: The harvest}
        "409": {$ref: "#/components/responses/Error"}
        "422": {$ref: "#/components/responses/Error"}
  /v1/notices:
    get: {operationId: listNotices, security: [], responses: {"200": {$ref: "#/components/responses/List"}}}
    post:
      operationId: createNotice
      summary: Post a notice (warden only)
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, text]
              properties:
                title: {type: string, minLength: 1}
                text: {type: string, minLength: 1}
                pinned: {type: boolean, default: false}
      responses: {"201": {description: The notice}, "403": {$ref: "#/components/responses/Error"}}
  /v1/notices/{noticeId}:
    delete:
      operationId: deleteNotice
      summary: Take a notice down (warden only)
      parameters: [{name: noticeId, in: path, required: true, schema: {type: string, format: uuid}}]
      responses: {"204": {description: Deleted}, "403": {$ref: "#/components/responses/Error"}}
components:
  securitySchemes:
    bearerAuth: {type: http, scheme: bearer}
  parameters:
    PlotId: {name: plotId, in: path, required: true, schema: {type: string, format: uuid}}
    PlantingId: {name: plantingId, in: path, required: true, schema: {type: string, format: uuid}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100}}
    Offset: {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
  schemas:
    Soil: {type: string, enum: [clay, loam, sand]}
    CropSlug:
      type: string
      enum: [beetroot, broad-bean, courgette, kale, pea, radish, runner-bean, tomato]
    PlotFields:
      type: object
      properties:
        name: {type: string, minLength: 1, maxLength: 60}
        area_m2: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 500}
        soil: {$ref: "#/components/schemas/Soil"}
        notes: {type: string}
    Plot:
      allOf:
        - $ref: "#/components/schemas/PlotFields"
        - type: object
          properties:
            id: {type: string, format: uuid}
            owner: {type: string}
            archived: {type: boolean}
            created_at: {type: string, format: date-time}
    Planting:
      type: object
      properties:
        id: {type: string, format: uuid}
        plot_id: {type: string, format: uuid}
        crop: {$ref: "#/components/schemas/CropSlug"}
        quantity: {type: integer}
        sown_on: {type: string, format: date}
        ready_on: {type: string, format: date}
        status: {type: string, enum: [growing, cleared]}
        harvested_g: {type: integer}
        created_at: {type: string, format: date-time}
  responses:
    Plot:
      description: The plot
      content: {application/json: {schema: {$ref: "#/components/schemas/Plot"}}}
    Planting:
      description: The planting
      content: {application/json: {schema: {$ref: "#/components/schemas/Planting"}}}
    List:
      description: A list
      content:
        application/json:
          schema:
            type: object
            properties:
              data: {type: array, items: {type: object}}
              meta: {type: object, properties: {total: {type: integer}, offset: {type: integer}}}
    Error:
      description: A refusal
      content:
        application/json:
          schema:
            type: object
            properties:
              error:
                type: object
                required: [code, message]
                properties: {code: {type: string}, message: {type: string}, field: {type: string}}
