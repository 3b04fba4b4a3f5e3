const data = JSON.parse(byId("data").textContent);
const player = new Player(data.maze ? new Drawing(data.maze) : Drawing.emptyField(41, 25));
if (data.recording) {
  const text = atob(data.recording), bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const recording = (player.addPane().recording = new Recording(bytes.buffer, player.drawing.pixels.length));
  data.title = `${recording.kernel} on the ${recording.graph} graph of ${data.title}`;
  player.seek(Number(location.hash.slice(1)) || 0);
}
const editor = data.recording ? null : new Editor(player, data);
document.title = byId("title").textContent = data.title;
