version: "2"

run:
  build-tags: [migrated_fynedo]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/towersmith/towersmith]

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocritic, nilerr, predeclared, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        fyne:
          files:
            - "$all"
            - "!**/internal/ui/**"
            - "!**/cmd/editor/**"
            - "!$test"
          deny:
            - {pkg: fyne.io/fyne, desc: "widgets belong in internal/ui"}
        gl-driver:
          files:
            - "$all"
            - "!**/cmd/editor/**"
            - "!$test"
          deny:
            - {pkg: fyne.io/fyne/v2/app, desc: "it takes minutes to compile, so only cmd/editor links it"}
        ebitengine:
          files:
            - "$all"
            - "!**/internal/paint/gpu/**"
            - "!**/cmd/game/**"
            - "!$test"
          deny:
            - {pkg: github.com/hajimehoshi/ebiten, desc: "the editor never links Ebitengine"}
            - {pkg: github.com/towersmith/towersmith/internal/paint/gpu, desc: "the editor never links Ebitengine"}
        oto:
          files:
            - "$all"
            - "!**/internal/sound/speaker/**"
            - "!**/cmd/game/**"
            - "!**/cmd/editor/window.go"
            - "!$test"
          deny:
            - {pkg: github.com/ebitengine/oto, desc: "it would end the static build"}
            - {pkg: github.com/towersmith/towersmith/internal/sound/speaker, desc: "it would end the static build"}
        content:
          files:
            - "**/content/*.go"
            - "**/schema/*.go"
            - "**/internal/jsondoc/*.go"
            - "**/internal/ecs/*.go"
            - "**/internal/sound/clip/*.go"
            - "**/internal/sound/synth/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/sim, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/scene, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/art, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/form, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/workspace, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/ui, desc: "data flows content, sim, scene, paint"}
        sim:
          files:
            - "**/internal/sim/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/scene, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/art, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/draw, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/paint, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/workspace, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/ui, desc: "data flows content, sim, scene, paint"}
            - {pkg: time, desc: "the game is deterministic"}
            - {pkg: math/rand, desc: "the game is deterministic"}
        scene:
          files:
            - "**/internal/scene/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/paint, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/play, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/workspace, desc: "data flows content, sim, scene, paint"}
            - {pkg: github.com/towersmith/towersmith/internal/ui, desc: "data flows content, sim, scene, paint"}
        paint:
          files:
            - "**/internal/paint/**"
            - "**/internal/draw/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/sim, desc: "a painter knows only draw lists"}
            - {pkg: github.com/towersmith/towersmith/internal/scene, desc: "a painter knows only draw lists"}
            - {pkg: github.com/towersmith/towersmith/content, desc: "a painter knows only draw lists"}
        workspace:
          files:
            - "**/internal/workspace/*.go"
            - "**/internal/form/*.go"
            - "!$test"
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/ui, desc: "edits flow from ui or cli to workspace"}
            - {pkg: github.com/towersmith/towersmith/internal/cli, desc: "edits flow from ui or cli to workspace"}
