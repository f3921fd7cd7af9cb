import uuid


class Page:
    """Stands in for a browser: sends numbered inputs to a widget through its `inputs` trait."""

    def __init__(self, widget):
        self.widget = widget
        self.client = uuid.uuid4().hex
        self.items = []

    def queue(self, **content):
        epoch = getattr(self.widget, "scene", {}).get("epoch")
        self.items.append([len(self.items) + 1, {"epoch": epoch, **content}])

    @property
    def payload(self):
        return {"client": self.client, "items": list(self.items)}

    def deliver(self):
        self.widget.set_state({"inputs": self.payload})

    def send(self, **content):
        self.queue(**content)
        self.deliver()

    def panel(self, name):
        self.send(do="panel", name=name, ticket="t")
        return self.widget._panel
