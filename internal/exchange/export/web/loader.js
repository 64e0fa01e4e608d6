// Fetches the player and the game's content, and starts them. cmd/game/browser_js.go is the other side of "towersmith".
"use strict";
(() => {
  const { program, programSize, pack, packSize } = document.currentScript.dataset;
  const [cover, bar, status, replay, fill] = ["cover", "bar", "status", "replay", "fill"].map((id) => document.getElementById(id));

  let failed = false;
  function fail(why) {
    if (failed) return;
    failed = true;
    cover.hidden = false;
    bar.hidden = true;
    status.textContent = why;
  }

  async function download(url, size) {
    const name = url.split("?")[0];
    const response = await fetch(url);
    if (!response.ok) throw new Error(`The server answers ${response.status} for ${name}.`);
    const bytes = new Uint8Array(size);
    let got = 0;
    for (const reader = response.body.getReader(); ; ) {
      const { done, value } = await reader.read();
      if (done) break;
      if (got + value.length <= size) bytes.set(value, got);
      got += value.length;
      bar.value += value.length;
      if (!failed) status.textContent = `Loading… ${Math.floor(100 * bar.position)}%`;
    }
    if (got !== size) throw new Error(`${name} is cut short, or is from another export.`);
    return bytes;
  }

  // Keys go to the game only while it has the focus.
  function act(button, action) {
    button.onclick = () => {
      action();
      document.querySelector("canvas")?.focus();
    };
  }

  async function start() {
    bar.max = Number(programSize) + Number(packSize);
    const [code, content] = await Promise.all([download(program, Number(programSize)), download(pack, Number(packSize))]);
    status.textContent = "Starting…";
    const go = new Go();
    const { instance } = await WebAssembly.instantiate(code, go.importObject);
    window.towersmith = {
      pack: content,
      fail,
      shown: () => (cover.hidden = !failed),
      save(name, text) {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
        link.download = name;
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      },
    };
    act(replay, () => towersmith.saveReplay());
    act(fill, () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
    fill.hidden = !document.fullscreenEnabled;
    await go.run(instance);
    fail("The game has stopped. Load the page again to go on.");
  }

  if (location.protocol === "file:") {
    fail("A browser won't play this game from a folder: it must come from a web server.\nPress “Try it” after exporting, or upload the zip to itch.io.");
  } else if (!window.WebAssembly || !document.createElement("canvas").getContext("webgl2")) {
    fail("This game needs a browser with WebAssembly and WebGL 2.");
  } else {
    start().catch((error) => fail(`The game can't be loaded. ${error.message}`));
  }
})();
