<TextureAtlas imagePath="icons.svg">
  <SubTexture name="rounds" x="0" y="0" width="64" height="64"/>
  <SubTexture name="overclock" x="64" y="0" width="64" height="64"/>
  <SubTexture name="sensors" x="128" y="0" width="64" height="64"/>
  <SubTexture name="warhead" x="192" y="0" width="64" height="64"/>
  <SubTexture name="coolant" x="256" y="0" width="64" height="64"/>
  <SubTexture name="lens" x="320" y="0" width="64" height="64"/>
  <SubTexture name="capacitor" x="0" y="64" width="64" height="64"/>
  <SubTexture name="salvage" x="64" y="64" width="64" height="64"/>
  <SubTexture name="targeting" x="128" y="64" width="64" height="64"/>
  <SubTexture name="repair" x="192" y="64" width="64" height="64"/>
  <SubTexture name="chilled" x="256" y="64" width="64" height="64"/>
  <SubTexture name="gummed" x="320" y="64" width="64" height="64"/>
  <SubTexture name="stunned" x="0" y="128" width="64" height="64"/>
  <SubTexture name="landing" x="64" y="128" width="64" height="64"/>
  <SubTexture name="refinery" x="128" y="128" width="64" height="64"/>
  <SubTexture name="hive" x="192" y="128" width="64" height="64"/>
</TextureAtlas>
