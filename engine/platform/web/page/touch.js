// Buttons in place of keys, and a real text field, which is what brings up a phone's keyboard.
const ARROWS = { UP: "↑", LEFT: "←", RIGHT: "→", DOWN: "↓" };
const [left, right, all, form] = ["left", "right", "all-keys", "typing"].map((id) => document.getElementById(id));
const field = form.querySelector("input");

/** While the list of keys is open, the game stands still. */
export const choosing = () => !all.hidden;

/** Its `show` takes what host.py describes. */
export function openTouch(send) {
  const held = new Map();
  let touch = false, shown = "";
  const tap = (key) => (send("button", key, true), send("button", key, false));

  function setTouch(on) {
    if (on == touch) return;
    document.body.classList.toggle("touch", (touch = on));
    send("touched", on);
  }
  function button(label, kind, properties) {
    return Object.assign(document.createElement("button"), { textContent: label, className: kind, tabIndex: -1, ...properties });
  }
  function key(name, label, kind = label.length == 1 ? "sign" : "") {
    const made = button(label, kind, {
      onmousedown: (event) => event.preventDefault(),
      onpointerdown(event) {
        held.set(event.pointerId, [name, made]);
        made.classList.add("down");
        send("button", name, true);
      },
    });
    made.dataset.key = name;
    return made;
  }
  // On the window, because a press may change the scene and so replace its own button.
  function letGo({ pointerId }) {
    const [name, made] = held.get(pointerId) ?? [];
    if (!held.delete(pointerId)) return;
    made.classList.remove("down");
    send("button", name, false);
  }
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);

  function showKeys(keys) {
    const gap = Object.assign(document.createElement("div"), { className: "gap" });
    const more = button("More", "top", { onclick: () => (all.hidden = false), disabled: !keys.all.length });
    more.style.visibility = more.disabled ? "hidden" : "";
    left.replaceChildren(...(keys.escape ? [key("ESCAPE", keys.escape, "top")] : []), ...keys.arrows.map((name) => key(name, ARROWS[name])));
    right.replaceChildren(more, gap, ...keys.atHand.map((each) => key(...each)));
    all.replaceChildren(button("Close", ""), ...keys.all.map(([name, label]) => button(label, "", { onclick: () => tap(name) })));
  }
  all.onclick = () => (all.hidden = true);

  function showField(typing, fresh) {
    form.hidden = !typing;
    if (!typing) return field.blur();
    form.querySelector("p").textContent = typing.note;
    if (fresh) {
      field.placeholder = typing.title;
      field.value = touch ? typing.text : "";
      field.focus({ preventScroll: true });
      field.select();
    }
  }
  function typed(event) {
    if (touch) send("retype", field.value);
    else if (!event.isComposing && field.value) (send("text", field.value), (field.value = ""));
  }
  field.addEventListener("input", typed);
  field.addEventListener("compositionend", typed);
  form.onsubmit = (event) => (event.preventDefault(), tap("ENTER"));
  form.onreset = (event) => (event.preventDefault(), tap("ESCAPE"));

  // The buttons move the picture, so they come once the first touch has ended.
  addEventListener("pointerup", (event) => event.pointerType == "touch" && setTouch(true));
  addEventListener("keydown", () => form.hidden && setTouch(false));
  let scene;
  return {
    begin: () => setTouch(matchMedia("(pointer: coarse)").matches),
    show(state) {
      const keys = JSON.stringify(state.keys);
      if (state.keys && keys != shown) showKeys(state.keys);
      showField(state.typing, state.scene != scene);
      [shown, scene] = [keys, state.scene];
    },
  };
}
