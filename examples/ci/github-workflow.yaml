# For a fleet's repository with clusters/ and rendered/, and capifold pinned in its package.json.
# Save it as .github/workflows/fleet.yaml.
name: fleet
on: pull_request
permissions:
  contents: read
jobs:
  fleet:
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx capifold check clusters --strict --format github
      - run: npx capifold render clusters --out rendered --check
      # A pull request that is meant to end machines fails here, and is merged by someone who has read the plan.
      - run: npx capifold plan clusters --base "$BASE" --format markdown --fail-on ineffective,loses,unknown >> "$GITHUB_STEP_SUMMARY"
