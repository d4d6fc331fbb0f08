# Copy to .github/workflows/ and set the two variables. Both revisions are built and measured in one
# job, because figures from two runners cannot be compared.
name: Lock gate
on: pull_request

env:
  LOCK: bench/lock.c # your lock plug-in; it may include your sources by relative path
  SCALEFIT_REPOSITORY: ${{ vars.SCALEFIT_REPOSITORY }} # a git URL of scalefit

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Build scalefit, unless the runner has it
        run: |
          if ! command -v scalefit; then
            git clone --depth 1 "$SCALEFIT_REPOSITORY" "$RUNNER_TEMP/scalefit"
            "$RUNNER_TEMP/scalefit/bootstrap" build
            echo "$RUNNER_TEMP/scalefit/build" >> "$GITHUB_PATH"
          fi
      - name: Compare the base revision with this one
        env:
          BASE_SHA: ${{ github.event.pull_request.base.sha }}
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" "$BASE_SHA"
          status=0
          scalefit compare "$RUNNER_TEMP/base/$LOCK" "./$LOCK" -o gate.json --markdown gate.md || status=$?
          if [ -f gate.md ]; then cat gate.md >> "$GITHUB_STEP_SUMMARY"; fi
          if [ "$status" -eq 3 ]; then
            echo "::warning::The lock gate was inconclusive; see the job summary."
            status=0
          fi
          exit "$status"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: lock-gate
          path: gate.*
