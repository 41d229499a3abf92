name: faff-evaluate
description: Judge the running app against its spec, without reading the code.
branding: {icon: check-circle, color: green}

inputs:
  spec:
    description: The spec, as a file or a folder.
    required: true
  compose:
    description: Compose files, one a line. With no env input, the working directory's compose file is used.
  start:
    description: A command that runs the app on $PORT.
  url:
    description: An app that already runs.
  config:
    description: The settings file.
  plans:
    description: The plan file. It is read and never written.
  waivers:
    description: The waivers file.
  shard:
    description: The share to exercise, such as 2/4.
  key:
    description: The name of the verdict and its reports.
    default: verdict
  args:
    description: Further arguments, one a line, such as --health=/ready.
  extras:
    description: Extras to install, separated by commas, from model, browser and sql.

outputs:
  exit-code:
    description: 0 meets the spec, 1 unmet, 2 bad usage, 3 needs a human.
    value: ${{ steps.judge.outputs.exit-code }}
  verdict:
    description: The verdict's JSON file. It quotes holdout scenarios.
    value: ${{ steps.judge.outputs.verdict }}
  reports:
    description: The folder of the verdict, the reports and the evidence. They quote holdout scenarios.
    value: ${{ steps.judge.outputs.reports }}
  junit:
    description: The JUnit file, with holdout scenarios withheld.
    value: ${{ steps.judge.outputs.junit }}
  feedback:
    description: The Markdown feedback for the builder, with holdout scenarios withheld.
    value: ${{ steps.judge.outputs.feedback }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.extras }}
      # -I keeps the checkout off Python's path, or a venv.py in a pull request would run here.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/faff-evaluate"
        "$RUNNER_TEMP/faff-evaluate/bin/pip" install --quiet "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"

    - id: judge
      shell: bash
      env:
        INPUT_SPEC: ${{ inputs.spec }}
        INPUT_COMPOSE: ${{ inputs.compose }}
        INPUT_START: ${{ inputs.start }}
        INPUT_URL: ${{ inputs.url }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_PLANS: ${{ inputs.plans }}
        INPUT_WAIVERS: ${{ inputs.waivers }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_KEY: ${{ inputs.key }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        out="$RUNNER_TEMP/holdout"
        stem="$out/$INPUT_KEY"
        args=(--github --hide-holdouts "--out=$out" "--issue=$INPUT_KEY")
        args+=("--junit=$stem.xml" "--html=$stem.html" "--feedback=$stem.feedback.md")
        add() { if [ -n "$2" ]; then args+=("$1$2"); fi; }
        add --spec= "$INPUT_SPEC"
        add --start= "$INPUT_START"
        add --url= "$INPUT_URL"
        add --config= "$INPUT_CONFIG"
        add --plans= "$INPUT_PLANS"
        add "" "${INPUT_PLANS:+--frozen}"
        add --waivers= "$INPUT_WAIVERS"
        add --shard= "$INPUT_SHARD"
        while read -r line; do add --compose= "$line"; done <<< "$INPUT_COMPOSE"
        while read -r line; do add "" "$line"; done <<< "$INPUT_ARGS"

        # The block on stdout quotes holdout scenarios, and the builder can read this log.
        code=0
        "$RUNNER_TEMP/faff-evaluate/bin/faff-evaluate" "${args[@]}" > /dev/null || code=$?

        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        # Exit 2 may mean that the key was refused, and then it must not reach the outputs.
        if [ "$code" != 2 ]; then
          printf '%s\n' "reports=$out" "verdict=$stem.json" "junit=$stem.xml" "feedback=$stem.feedback.md" >> "$GITHUB_OUTPUT"
        fi
        exit "$code"
