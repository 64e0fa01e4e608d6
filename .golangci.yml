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
        # The order of the areas. Each rule names an area, and those that may import it. Tests may import any.
        editor:
          files: ["$all", "!**/internal/editor/**", "!**/cmd/editor/**", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/editor, desc: &order "an area imports only those below it"}
        cli:
          files: ["$all", "!**/internal/cli/**", "!**/cmd/editor/**", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/cli, desc: *order}
        lab:
          files: ["$all", "!**/internal/lab/**", "!**/internal/editor/**", "!**/internal/cli/**", "!**/preview/**", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/lab, desc: *order}
        exchange:
          files: ["$all", "!**/internal/exchange/**", "!**/internal/editor/**", "!**/internal/cli/**", "!**/cmd/**", "!**/scripts/**", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/exchange, desc: *order}
        project:
          files: ["**/internal/game/**", "**/internal/format/**", "**/schema/*.go", "**/content/*.go", "**/preview/*.go", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/project, desc: *order}
        game:
          files: ["**/internal/format/**", "**/schema/*.go", "**/content/*.go", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/game, desc: *order}
        content:
          files: ["**/internal/format/**", "**/schema/*.go", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/content, desc: *order}
        testkit:
          files: ["$all", "!**/internal/testkit/**", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/testkit, desc: "it is for tests"}
        # What each program may link.
        player:
          files: ["**/cmd/game/**", "**/internal/project/folder/**", "**/internal/project/link/**", "**/internal/exchange/archive/**", "!$test"]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/project/workspace, desc: "the player edits nothing"}
            - {pkg: github.com/towersmith/towersmith/internal/project/edit, desc: "the player edits nothing"}
        widgets:
          files: ["$all", "!**/internal/editor/ui/**", "!**/internal/editor/job/**", "!**/cmd/editor/**", "!$test"]
          deny:
            - {pkg: fyne.io/fyne, desc: "widgets belong in internal/editor/ui"}
        window:
          files: ["$all", "!**/cmd/**", "!**/internal/game/paint/gpu/**", "!**/internal/game/sound/speaker/**", "!$test"]
          deny:
            - {pkg: fyne.io/fyne/v2/app, desc: &window "only a main package links a window or a sound device"}
            - {pkg: github.com/hajimehoshi/ebiten, desc: *window}
            - {pkg: github.com/ebitengine/oto, desc: *window}
            - {pkg: github.com/towersmith/towersmith/internal/game/paint/gpu, desc: *window}
            - {pkg: github.com/towersmith/towersmith/internal/game/sound/speaker, desc: *window}
        one-toolkit:
          files: ["**/cmd/editor/**", "!$test"]
          deny:
            - {pkg: github.com/hajimehoshi/ebiten, desc: "the editor never links Ebitengine"}
            - {pkg: github.com/towersmith/towersmith/internal/game/paint/gpu, desc: "the editor never links Ebitengine"}
        # The simulation knows no picture, clock or chance but its own.
        sim:
          files: ["**/internal/game/sim/**", "**/internal/game/ecs/**", "!$test"]
          list-mode: lax
          allow: [github.com/towersmith/towersmith/internal/game/ecs]
          deny:
            - {pkg: github.com/towersmith/towersmith/internal/game, desc: "data flows from sim to the rest of the game"}
            - {pkg: time, desc: &fixed "the game is deterministic"}
            - {pkg: math/rand, desc: *fixed}
