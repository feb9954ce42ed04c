<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.breakeven.Breakeven</id>
  <name>Breakeven</name>
  <summary>See from what size on a GPU beats a CPU, and why</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>Breakeven times tuned CPU and CUDA code, checks every result, and draws the crossover and the VRAM cliff as it measures. Its lessons take a class from a prediction to the cause and the cure. Without an NVIDIA GPU, it uses a recording, a model or a remote machine.</p>
  </description>
  <launchable type="desktop-id">org.breakeven.Breakeven.desktop</launchable>
  <provides>
    <binary>breakeven</binary>
    <binary>breakeven-cli</binary>
    <mediatype>application/x-breakeven-run</mediatype>
    <mediatype>application/x-breakeven-lesson</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
