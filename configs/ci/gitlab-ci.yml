# Include from .gitlab-ci.yml, and set SCALEFIT_REPOSITORY to a git URL of scalefit. Both revisions
# are built and measured in one job, because figures from two runners cannot be compared.
lock-gate:
  image: debian:stable
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    GIT_STRATEGY: clone
    LOCK: bench/lock.c # your lock plug-in; it may include your sources by relative path
  script:
    - |
      scratch=$(mktemp -d)
      if ! command -v scalefit; then
        apt-get update && apt-get install -y git
        git clone --depth 1 "$SCALEFIT_REPOSITORY" "$scratch/scalefit"
        "$scratch/scalefit/bootstrap" build
        PATH="$scratch/scalefit/build:$PATH"
      fi
    - |
      git worktree add --detach "$scratch/base" "$CI_MERGE_REQUEST_DIFF_BASE_SHA"
      scalefit compare "$scratch/base/$LOCK" "./$LOCK" -o gate.json --markdown gate.md --junit gate.xml
  allow_failure:
    exit_codes: 3 # inconclusive
  artifacts:
    when: always
    paths: [gate.json, gate.md]
    reports:
      junit: gate.xml
