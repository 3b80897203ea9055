// The dialog in which every change is confirmed, sent and answered.

import { h, patch } from "./dom.js";

/** Is sent to the window when a dialog may have changed what the page shows. */
export const CHANGED = "triggerd:changed";

/**
 * Opens a dialog, and returns its element.
 *
 * @param content what stands between the title and the buttons
 * @param confirm the text of the button that calls `send`. Without it the dialog only informs.
 * @param dismiss the text of the button that changes nothing
 * @param send is given the form's fields. What it returns replaces the content; if it returns
 *     nothing, the dialog closes. If it throws, the error is shown and the reader may try again.
 */
export function ask({ title, content, confirm, dismiss = "Close", danger = false, send }) {
  const body = h("fieldset", {}, content);
  const refusal = h("p", { class: "refusal", role: "alert" });
  const no = h("button", { type: "button", autofocus: "", onclick: () => dialog.close() }, dismiss);
  const yes = h("button", { class: danger ? "danger" : "primary" }, confirm);
  const actions = h("div", { class: "actions" }, no, confirm && yes);
  const form = h("form", {}, h("h2", {}, title), body, refusal, actions);
  const dialog = h("dialog", { class: "card", "aria-label": title }, form);

  /** A request that has left cannot be taken back, so meanwhile nothing offers to. */
  function setSending(sending) {
    body.disabled = sending;
    patch(actions, sending ? [h("span", { role: "status" }, "Sending…")] : [no, yes]);
  }

  function showResult(result) {
    body.replaceChildren(h("div", { class: "result", role: "status" }, result));
    no.textContent = "Close";
    yes.remove();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    refusal.textContent = "";
    setSending(true);
    try {
      const result = await send(form.elements).finally(() => setSending(false));
      if (!result) return dialog.remove();
      showResult(result);
    } catch (error) {
      refusal.textContent = error.message;
    } finally {
      dispatchEvent(new Event(CHANGED));
    }
    // Escape or Back may have closed it meanwhile, and the answer must still be seen.
    if (dialog.isConnected) dialog.showModal();
    no.focus();
  });
  dialog.addEventListener("close", () => body.disabled || dialog.open || dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** One that is sending opens again if it has a result or an error to show. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
