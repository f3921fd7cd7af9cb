import { defineWidget } from "../host/widget";
import { TableView } from "./view";

export default defineWidget((context) => new TableView(context));
