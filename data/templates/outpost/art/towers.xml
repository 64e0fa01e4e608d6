<TextureAtlas imagePath="towers.svg">
  <SubTexture name="base-1" x="0" y="0" width="64" height="64"/>
  <SubTexture name="base-2" x="64" y="0" width="64" height="64"/>
  <SubTexture name="base-3" x="128" y="0" width="64" height="64"/>
  <SubTexture name="base-shadow" x="192" y="0" width="64" height="64"/>
  <SubTexture name="turret-shadow" x="256" y="0" width="64" height="64"/>
  <SubTexture name="round-shadow" x="320" y="0" width="64" height="64"/>
  <SubTexture name="soft-shadow" x="384" y="0" width="64" height="64"/>
  <SubTexture name="wing-shadow" x="448" y="0" width="64" height="64"/>
  <SubTexture name="feet-shadow" x="512" y="0" width="64" height="64"/>
  <SubTexture name="pulse-turret-1" x="0" y="64" width="64" height="64"/>
  <SubTexture name="pulse-turret-2" x="64" y="64" width="64" height="64"/>
  <SubTexture name="pulse-turret-3" x="128" y="64" width="64" height="64"/>
  <SubTexture name="mortar-turret-1" x="192" y="64" width="64" height="64"/>
  <SubTexture name="mortar-turret-2" x="256" y="64" width="64" height="64"/>
  <SubTexture name="mortar-turret-3" x="320" y="64" width="64" height="64"/>
  <SubTexture name="lance-turret-1" x="384" y="64" width="64" height="64"/>
  <SubTexture name="lance-turret-2" x="448" y="64" width="64" height="64"/>
  <SubTexture name="lance-turret-3" x="512" y="64" width="64" height="64"/>
  <SubTexture name="cryo-turret-1" x="0" y="128" width="64" height="64"/>
  <SubTexture name="cryo-turret-2" x="64" y="128" width="64" height="64"/>
  <SubTexture name="cryo-turret-3" x="128" y="128" width="64" height="64"/>
  <SubTexture name="arc-turret-1" x="192" y="128" width="64" height="64"/>
  <SubTexture name="arc-turret-2" x="256" y="128" width="64" height="64"/>
  <SubTexture name="arc-turret-3" x="320" y="128" width="64" height="64"/>
</TextureAtlas>
