<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/monosurf">
    <file>monosurf-armed.svg</file>
    <file>monosurf-attention.svg</file>
    <file>monosurf-idle.svg</file>
    <file>monosurf-running.svg</file>
    <file>style.css</file>
  </gresource>
</gresources>
