version: 2
updates:
  - package-ecosystem: npm
    directory: /
    schedule:
      interval: weekly
    # Most libraries are bundled, so users get their fixes only through a new build of this package.
    groups:
      minor-and-patch:
        update-types: [minor, patch]
    ignore:
      # Later major versions need Node 22, or are refused by typescript-eslint.
      - dependency-name: '@types/node'
        update-types: [version-update:semver-major]
      - dependency-name: commander
        update-types: [version-update:semver-major]
      - dependency-name: execa
        update-types: [version-update:semver-major]
      - dependency-name: typescript
        update-types: [version-update:semver-major]
      - dependency-name: vitest
        update-types: [version-update:semver-major]
      - dependency-name: which
        update-types: [version-update:semver-major]
      - dependency-name: eslint
        update-types: [version-update:semver-major, version-update:semver-minor]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
